from tcogui.commands.common import Commands


def register(commands: Commands) -> None:
    pass
