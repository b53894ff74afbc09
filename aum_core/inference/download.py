"""Fetch one public file from the model hub.

huggingface_hub is not used: it starts an interrupted file afresh, and unless told otherwise it
sends a saved token and usage data. This request carries nothing but the file's address.
"""

import os
from collections.abc import Callable
from pathlib import Path

import httpx2

from aum_core.domain.catalogue import CatalogueModel, ModelFile
from aum_core.domain.errors import DownloadFailed


def download(
    model: CatalogueModel, file: ModelFile, partial: Path, report: Callable[[int], None]
) -> None:
    """Complete `partial` from where it ends. `report` gets its size, and may raise to stop."""
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{file.path}"
    have = partial.stat().st_size if partial.exists() else 0
    if have >= file.size:
        return
    report(have)
    headers = {"User-Agent": "aum", "Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
    timeout = httpx2.Timeout(float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or 60), connect=15)
    try:
        with httpx2.stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=timeout
        ) as response:
            if response.status_code not in (200, 206):
                raise DownloadFailed(
                    f"{model.label} could not be downloaded: the model hub answered "
                    f"{response.status_code} for {file.path}. Try later, or choose a folder "
                    f"that holds the files of {model.repository}."
                )
            with partial.open("ab" if response.status_code == 206 else "wb") as stream:
                for chunk in response.iter_bytes(1 << 18):
                    stream.write(chunk)
                    if stream.tell() > file.size:
                        return
                    report(stream.tell())
    except (ValueError, httpx2.InvalidURL) as error:
        # Not quoted: a proxy's address may hold a password.
        raise DownloadFailed(
            f"{model.label} could not be downloaded: a proxy setting, such as all_proxy, is not an "
            "address that starts with http://, https://, socks5:// or socks5h://."
        ) from error
    except httpx2.HTTPError as error:
        raise DownloadFailed(
            f"{model.label} could not be downloaded ({error or type(error).__name__}). Check "
            "your connection and try again; the download goes on from where it stopped."
        ) from error
