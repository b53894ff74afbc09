"""Carry out an approved plan."""

import itertools
import random
from collections.abc import Iterator, Mapping
from importlib.util import find_spec

from aum_core.domain.errors import ApprovalVoid, InvalidInput
from aum_core.domain.work import OnProgress, Progress, ignore
from aum_core.services.access import Access
from aum_core.services.models import Models
from aum_core.studies.simulation import call_log, materials
from aum_core.studies.simulation.calls import Caller
from aum_core.studies.simulation.judge import Judge
from aum_core.studies.simulation.materials import LINE_UP, Condition, Persona, Request, Task
from aum_core.studies.simulation.measures import Measures
from aum_core.studies.simulation.participant import Participant
from aum_core.studies.simulation.plan import Plan
from aum_core.studies.simulation.records import Draft, Observations, Routing, Trial
from aum_core.studies.simulation.retrieval import Conditioned, retriever_for

# A shorter field, such as "Cheers", turns up in a draft by chance.
_QUOTABLE_CHARS = 20

_Drafts = Mapping[Condition, tuple[Conditioned, str]]


def check_ready() -> None:
    """The analysis comes last, so what it needs is checked before any call is paid for."""
    if not find_spec("scipy"):
        raise InvalidInput("The simulation study needs the `studies` extra, which brings scipy.")


def run(plan: Plan, digest: str, models: Models, on_progress: OnProgress = ignore) -> Observations:
    """`digest` is that of the plan which the user saw and said yes to."""
    if digest != plan.digest:
        raise ApprovalVoid("This is not the plan that you approved, so nothing was sent.")
    measures = Measures(plan, models)
    answered = itertools.count(1)

    def tick() -> None:
        on_progress(Progress("Making", next(answered), plan.calls))

    access = Access(models=models)
    # A vault for each writer, so that two local models can both stay loaded.
    with (
        call_log.opened(plan.folder) as log,
        access.open_blank() as first,
        access.open_blank() as second,
    ):
        limit = plan.size.max_tokens
        generator = Caller(first, plan.generator, log, plan.generator_calls, limit, tick)
        judge = Caller(second, plan.judge, log, plan.judge_calls, limit, tick)
        study = _Study(plan, models, measures, generator, judge)
        personas = materials.personas()[: plan.size.participants]
        trials = tuple(trial for persona in personas for trial in study.trials_of(persona))
    counts = {
        "generator_calls": len(generator.used),
        "judge_calls": len(judge.used),
        "generator_replies_cut_short": sum(
            bool(answer.text and answer.note) for answer in generator.used.values()
        ),
        "fields_and_samples_unusable": study.unusable,
    }
    return Observations(
        trials, tuple(study.routings), measures.names, measures.context_unit, counts
    )


class _Study:
    def __init__(
        self, plan: Plan, models: Models, measures: Measures, generator: Caller, judge: Caller
    ) -> None:
        self._plan = plan
        self._models = models
        self._measures = measures
        self._generator = generator
        self._judge = judge
        self.routings: list[Routing] = []
        self.unusable = 0

    def trials_of(self, persona: Persona) -> Iterator[Trial]:
        plan = self._plan
        participant = Participant(persona, self._generator)
        model = participant.user_model(plan.seed)
        asked_for = len(materials.questions()) + len(materials.tasks("sample"))
        self.unusable += asked_for - len(model.fields) - len(model.samples)
        for task in materials.tasks("simple"):
            self._route(task, participant.request(task, model.fields))
        tasks = materials.tasks()[: plan.size.tasks]
        requests = {
            (task, repeat): participant.request(task, model.fields, repeat)
            for task, repeat in itertools.product(tasks, range(plan.size.repeats))
        }
        drafts: dict[tuple[Task, int], _Drafts] = {}
        with retriever_for(model, plan.generator.destination, self._models) as retriever:
            for (task, repeat), request in requests.items():
                self._route(task, request)
                prompts = retriever.prompts(request, task) if request.text else {}
                drafts[task, repeat] = self._draft(f"{persona.id}/{task.id}", prompts, repeat)
        # The references are written only now, so that none can leak into a draft's prompt.
        quotable = [text for text in model.fields.values() if len(text) >= _QUOTABLE_CHARS]
        for (task, repeat), made in drafts.items():
            reference = participant.reference(task, repeat)
            judge = Judge(self._judge, persona.portrait, task, reference, repeat)
            cell = f"{persona.id}/{task.id}"
            scored = {}
            for condition, (given, text) in made.items() if reference.text else ():
                scores = self._measures.likeness(reference, text) if text else {}
                if text and (rating := judge.fidelity(f"{cell}/{condition}", text)):
                    scores["fidelity"] = rating
                size = self._measures.context_size(given.context)
                quotes = any(field in text for field in quotable)
                scored[condition] = Draft(text, given.items, size, scores, quotes)
            line_up = {c: scored[c].text for c in LINE_UP if c in scored and scored[c].text}
            complete = len(line_up) == len(LINE_UP)
            shuffle = random.Random(f"{plan.seed} {cell} {repeat}")
            pick = judge.identify(cell, line_up, shuffle) if complete else None
            yield Trial(
                participant=persona.id,
                task=task.id,
                repeat=repeat,
                request=requests[task, repeat].text,
                reference=reference.text,
                drafts=scored,
                lined_up=complete,
                picked=pick.condition if pick else None,
                slot=pick.slot if pick else None,
            )

    def _draft(self, cell: str, prompts: Mapping[Condition, Conditioned], repeat: int) -> _Drafts:
        return {
            condition: (
                given,
                self._generator.ask(f"draft/{cell}/{condition}", given.prompt, repeat),
            )
            for condition, given in prompts.items()
        }

    def _route(self, task: Task, request: Request) -> None:
        if request.text:
            self.routings.append(Routing(task.type, self._models.route(request.text).task))
