def has_script(result: object) -> bool:
    return False


def script_files(result: object) -> dict[str, bytes]:
    return {}
