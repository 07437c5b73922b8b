"""Where configs come from: alr's own folders, and the user's."""

import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import cloudpickle

from alr.errors import InputError
from alr.files import ROOT

LIST_GROUPS = ("dataset", "sampler", "regressor", "method")  # of which a grid takes several
GROUPS = ("study", *LIST_GROUPS, "runner")
BUILT_IN = {group: ROOT / "conf" / group for group in GROUPS} | {"runner": ROOT / "runners"}


@dataclass(frozen=True)
class Sources:
    """`user` is a folder with subfolders named after the groups."""

    user: Path | None = None

    @classmethod
    def find(cls, folder: Path | None) -> "Sources":
        """From `--config-dir`, or else `./conf` if that has one of the groups."""
        named = folder is not None
        folder = (folder or Path("conf")).resolve()
        if folder == ROOT / "conf":
            return cls()
        if not any((folder / group).is_dir() for group in GROUPS):
            if named:
                raise InputError(f"{folder} has none of the subfolders {', '.join(GROUPS)}.")
            return cls()
        clashes = [folder / g / path.name for g in GROUPS for path in BUILT_IN[g].glob("*.yaml")]
        for path in (folder / "config.yaml", *clashes):
            if path.exists():
                raise InputError(
                    f"{path} has the name of a built-in config, which would hide it. Rename it."
                )
        for path in folder.glob("*/*.yml"):
            raise InputError(f"Hydra would not see {path}. Rename it to end in .yaml.")
        return cls(folder)

    def files(self, group: str) -> dict[str, Path]:
        """A group's YAML files by name: alr's, then the user's."""
        folders = [BUILT_IN[group], *([self.user / group] if self.user else [])]
        return {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}

    def code_folders(self) -> list[Path]:
        """Where a user's own modules may lie."""
        beside = (
            [*(self.user / group for group in GROUPS), self.user, self.user.parent]
            if self.user
            else []
        )
        return [*beside, Path.cwd().resolve()]

    def make_code_importable(self) -> None:
        sys.path += [str(path) for path in self.code_folders() if str(path) not in sys.path]

    def send_code_with_tasks(self) -> None:
        """Workers get the user's modules as they are now, even if edited later or out of reach."""
        folders = self.code_folders()
        for name, module in list(sys.modules.items()):
            filename = vars(module).get("__file__") if isinstance(module, ModuleType) else None
            if filename and name.partition(".")[0] not in ("alr", "__main__", "__mp_main__"):
                path = Path(filename)
                depth = name.count(".") + (path.name == "__init__.py")
                if (
                    path.suffix == ".py"
                    and depth < len(path.parents)
                    and path.parents[depth] in folders
                ):
                    cloudpickle.register_pickle_by_value(module)
