"""Write the static site, which runs cribsnap wholly in a phone's browser."""

import argparse
import shutil
import sys
from pathlib import Path

from flask import render_template

from vision.native.networks import shipped_folder
from vision.networks import NETWORK_FILES, SETTINGS_FILE
from webapp.page import TABS
from webapp.page.visit import Visit
from webapp.phone.app import create_app
from webapp.phone.site.ingredients import STORE, BuildError, fetch
from webapp.phone.site.installing import write_manifest, write_service_worker
from webapp.phone.site.licences import licences_text
from webapp.phone.site.runtime import write_runtime
from webapp.project import PACKAGE, SAMPLE
from webapp.source import source_zip

SOURCE = "cribsnap-source.zip"


def _write_pages(site: Path) -> None:
    """Each tab's first screen. Static hosts differ on whether /game is game.html or game/."""
    app = create_app()
    for name, tab in TABS.items():
        screen = app.test_client().post(f"/{name}", headers={"X-Fragment": "1"}).get_json()["html"]
        files = (
            {f"{name}.html": "./", f"{name}/index.html": "../"} if name else {"index.html": "./"}
        )
        for file, root in files.items():
            with app.test_request_context():
                visit = Visit(tab)
                if tab in ("game", "practice"):  # which depend on what the browser keeps
                    screen = render_template("opening.html", visit=visit, url="")
                page = render_template("site.html", visit=visit, screen=screen, site_root=root)
            (site / file).parent.mkdir(exist_ok=True)
            (site / file).write_text(page, encoding="utf-8")


def build(site: Path, store: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "page" / "site.css").exists():
        raise BuildError(f"{site} holds something other than the site. Name another folder.")
    packages = fetch(store)
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(PACKAGE / "page" / "static", site / "page")
    shutil.copytree(PACKAGE / "phone" / "static", site / "page", dirs_exist_ok=True)  # its host.js
    write_runtime(site / "runtime", packages, store)
    (site / "models").mkdir()
    for name in (*NETWORK_FILES, SETTINGS_FILE):
        shutil.copy(shipped_folder() / name, site / "models")
    shutil.copy(SAMPLE, site)
    (site / "licences.txt").write_text(licences_text(packages), encoding="utf-8")
    _write_pages(site)
    write_manifest(site)
    write_service_worker(site)
    (site / SOURCE).write_bytes(source_zip())  # last, so that no phone stores it


def main() -> None:
    parser = argparse.ArgumentParser("python -m webapp.phone.site", description=__doc__)
    parser.add_argument("site", type=Path, help="a folder, which is replaced")
    parser.add_argument("--store", type=Path, default=STORE, help="of downloads")
    args = parser.parse_args()
    try:
        build(args.site.resolve(), args.store.resolve())
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    print(args.site)


if __name__ == "__main__":
    main()
