# Installs, uses, upgrades and removes both installers in dist/, on real Windows.
$ErrorActionPreference = 'Stop'

function Invoke-Installer($program, $words) {
    $process = Start-Process $program -ArgumentList $words -Wait -PassThru
    if ($process.ExitCode) { throw "$program $words ended with $($process.ExitCode)." }
}

function Test-Program($folder, $picture) {
    & "$folder\tcogui.exe" $scenario --self-check --screenshot "$PWD\dist\$picture"
    if ($LASTEXITCODE) { throw "The self-check failed in $folder." }
}

function Test-Removed($folder) {
    if (Test-Path $folder) { throw "$folder is still there." }
    if (-not (Test-Path $scenario)) { throw 'The scenario is gone.' }
}

$scenario = Join-Path (New-Item -ItemType Directory "$env:RUNNER_TEMP\Планы 予算") 'Бюджет 2027.tco'
Copy-Item (Get-Item data\examples\*.tco)[0] $scenario

$setup, $folder = (Get-Item dist\*-setup.exe).FullName, "$env:LOCALAPPDATA\Programs\tcogui"
Invoke-Installer $setup '/S'
Invoke-Installer $setup '/S'
Test-Program $folder 'windows-setup.png'
Invoke-Installer "$folder\uninstall-tcogui.exe" '/S'
Test-Removed $folder

$msi, $folder = (Get-Item dist\*.msi).FullName, "$env:ProgramFiles\tcogui"
Invoke-Installer msiexec "/i `"$msi`" /qn"
Test-Program $folder 'windows-msi.png'
Invoke-Installer msiexec "/x `"$msi`" /qn"
Test-Removed $folder
