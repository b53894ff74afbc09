"""Importing and exporting the model as a plain file."""

import os
from collections.abc import Iterable
from pathlib import Path

from aum_core import files
from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput
from aum_core.domain.imports import ImportPlan
from aum_core.domain.profile import Origin
from aum_core.exchange import model_csv, model_json
from aum_core.exchange.model_file import plan_import
from aum_core.services.profile import ProfileService
from aum_core.vault.stores import Stores

UNENCRYPTED = "An exported file is not encrypted: anyone who can open it can read all of it."


class TransferService:
    """Exports the model as JSON or CSV, and imports it in two steps: `plan`, then `apply`."""

    def __init__(self, stores: Stores, profile: ProfileService, home: Path | None) -> None:
        self._stores = stores
        self._profile = profile
        self._home = home

    def plan(self, content: bytes) -> ImportPlan:
        """Read JSON or CSV, and say what importing it would change. Changes nothing."""
        return plan_import(content, self._profile.load(), self._profile.subjects_in)

    def plan_file(self, path: Path) -> ImportPlan:
        try:
            with path.open("rb") as stream:
                content = stream.read(limits.MODEL_FILE_BYTES + 1)
        except OSError as error:
            raise InvalidInput(f"Could not read {path}: {error.strerror}.") from error
        return self.plan(content)

    def apply(self, plan: ImportPlan, *, loosen: bool = False) -> None:
        """All or nothing. A rule that the file would loosen stays as it is unless `loosen`."""
        with self._stores.transaction():
            self._check_current(plan)
            for change in plan.fields:
                self._profile.set_field(change.name, change.new, origin=Origin.IMPORTED)
            for rule in plan.rules:
                if loosen or not rule.loosens:
                    self._profile.set_sharing(rule.subject, rule.new)
            for sample in plan.samples:
                self._profile.add_sample(sample.task, sample.request, sample.text, sample.sharing)

    def as_json(self) -> str:
        return model_json.write(self._profile.load())

    def as_csv(self) -> str:
        """All 60 fields with their questions, to fill in with a spreadsheet. No samples."""
        return model_csv.write(self._profile.load())

    def save(self, path: Path, chunks: Iterable[str]) -> None:
        """Write an export that only its owner can read, whole or not at all."""
        target = Path(os.path.realpath(path))
        if self._home and self._home.resolve() in target.parents:
            raise InvalidInput("An export is not encrypted, so it cannot go in the vault's folder.")
        try:
            if target.exists() and not target.is_file():
                raise InvalidInput(f"{path} is not a file.")
            with files.staged(target) as draft, draft.open("wb") as stream:
                stream.writelines(chunk.encode() for chunk in chunks)
        except OSError as error:
            raise InvalidInput(f"Could not write {path}: {error.strerror}.") from error

    def _check_current(self, plan: ImportPlan) -> None:
        profile = self._profile.load()
        values, rules = profile.answers, profile.rules
        samples = {(sample.task, sample.request, sample.text) for sample in profile.samples}
        if (
            any(values[change.name] != change.old for change in plan.fields)
            or any(rules.get(rule.subject) is not rule.old for rule in plan.rules)
            or any((new.task, new.request, new.text) in samples for new in plan.samples)
        ):
            raise InvalidInput("Your model changed in the meantime. Import the file again.")
