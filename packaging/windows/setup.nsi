; The per-user installer. installers/windows.py defines VERSION, PUBLISHER, APP, ICON, OUT and SIGN.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
AllowSkipFiles off

!include MUI2.nsh
!include LogicLib.nsh
!include WinVer.nsh

!define RUNTIME "$INSTDIR\tcogui-runtime"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\tcogui"

Name "tcogui"
OutFile "${OUT}"
BrandingText "tcogui ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\tcogui"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "tcogui"
VIAddVersionKey FileDescription "tcogui setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}"
!ifdef SIGN
  !uninstfinalize '${SIGN} "%1"' = 0
!endif

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs tcogui ${VERSION} for you alone. It needs no administrator.$\n$\nIf you have an earlier version, it is replaced. Your scenarios and settings are kept."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes tcogui. Your scenarios and settings are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\tcoguiw.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A library in use cannot be opened for writing.
!macro RequireClosed
  ${DoWhile} ${FileExists} "${RUNTIME}\python312.dll"
    ClearErrors
    FileOpen $0 "${RUNTIME}\python312.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "tcogui is open. Save your work, close it, and choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro EditPathAndTellWindows ACTION
  nsExec::ExecToLog '"${RUNTIME}\python.exe" -I -B "${RUNTIME}\user_path.py" ${ACTION} "$INSTDIR"'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "tcogui needs Windows 10 (version 1809) or newer." /SD IDOK
    SetErrorLevel 3
    Quit
  ${EndIf}
FunctionEnd

Section
  !insertmacro RequireClosed
  RMDir /r "${RUNTIME}"
  SetOutPath "$INSTDIR"
  File /r "${APP}/*"
  WriteUninstaller "$INSTDIR\uninstall-tcogui.exe"
  ; The folder that the shortcut starts in.
  StrCpy $OUTDIR "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\tcogui.lnk" "$INSTDIR\tcoguiw.exe"

  WriteRegStr HKCU "${CLASSES}\.tco" "" "tcogui.scenario"
  WriteRegStr HKCU "${CLASSES}\tcogui.scenario" "" "tcogui scenario"
  WriteRegStr HKCU "${CLASSES}\tcogui.scenario\DefaultIcon" "" "$INSTDIR\tcoguiw.exe,0"
  WriteRegStr HKCU "${CLASSES}\tcogui.scenario\shell\open\command" "" '"$INSTDIR\tcoguiw.exe" "%1"'

  WriteRegStr HKCU "${ENTRY}" DisplayName "tcogui"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\tcoguiw.exe,0"
  WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-tcogui.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall-tcogui.exe" /S'
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  !insertmacro EditPathAndTellWindows add
SectionEnd

Section Uninstall
  !insertmacro RequireClosed
  ReadRegStr $0 HKCU "${CLASSES}\.tco" ""
  ${If} $0 == "tcogui.scenario"
    DeleteRegKey HKCU "${CLASSES}\.tco"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\tcogui.scenario"
  !insertmacro EditPathAndTellWindows remove
  Delete "$SMPROGRAMS\tcogui.lnk"
  RMDir /r "${RUNTIME}"
  Delete "$INSTDIR\tcogui.exe"
  Delete "$INSTDIR\tcoguiw.exe"
  Delete "$INSTDIR\uninstall-tcogui.exe"
  ; Only if empty: someone may have saved a scenario here.
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
