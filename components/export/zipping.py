"""Several files as one download."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(files: Mapping[str, bytes]) -> bytes:
    archive = BytesIO()
    # Digits hardly compress, so trying harder would only take longer.
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as folder:
        for name, content in files.items():
            folder.writestr(name, content)
    return archive.getvalue()
