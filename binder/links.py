"""Print the Binder links of this repository, whose address is `Repository` in pyproject.toml's [project.urls]."""

import sys
import tomllib
from pathlib import Path
from urllib.parse import quote, urlsplit

PAGES = {
    "The apps": "voila/render/notebooks/index.ipynb",
    "The lessons": "voila/render/notebooks/lessons/index.ipynb",
    "JupyterLab": "lab/tree/notebooks/index.ipynb",
}


def links(repository: str) -> dict[str, str]:
    address = urlsplit(repository)
    name = address.path.strip("/").removesuffix(".git")
    source = f"gh/{name}" if address.hostname == "github.com" else f"git/{quote(repository, safe='')}"
    launch = f"https://mybinder.org/v2/{source}/HEAD"
    return {title: f"{launch}?urlpath={quote(path, safe='')}" for title, path in PAGES.items()}


def main(pyproject: Path) -> None:
    repository = tomllib.loads(pyproject.read_text("utf-8"))["project"].get("urls", {}).get("Repository", "")
    if not repository.startswith("https://"):
        sys.exit(
            'Set Repository = "https://..." under [project.urls] in pyproject.toml to the public address.'
        )
    for title, link in links(repository).items():
        print(f"{title}: {link}")


if __name__ == "__main__":
    main(Path(__file__).resolve().parents[1] / "pyproject.toml")
