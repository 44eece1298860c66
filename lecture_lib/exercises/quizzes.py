"""`quiz`: questions in which every option explains itself, with or without a kernel."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from lecture_lib.exercises import markup, scorecard
from lecture_lib.exercises.catalogue import find
from lecture_lib.exercises.definitions import Quiz

# Buttons, because arrow keys choose every radio button that they pass, and so give answers away.
_STYLE = f"""<style>
.lecture-quiz {{ max-width: 830px; }}
.lecture-quiz .widget-html-content {{
  font-size: var(--jp-content-font-size1); color: var(--jp-content-font-color1); line-height: 1.5;
}}
.lecture-quiz .widget-button {{
  width: auto; height: auto; padding: 6px 12px; white-space: normal; text-align: left;
  font-size: var(--jp-content-font-size1); line-height: 1.5; border-radius: 4px;
  color: var(--jp-content-font-color1); background: rgba({markup.NEUTRAL}, 0.12);
}}
.lecture-quiz .widget-button.right {{ background: rgba({markup.RIGHT}, 0.25); }}
.lecture-quiz .widget-button.wrong {{ background: rgba({markup.WRONG}, 0.2); }}
</style>"""


@dataclass(frozen=True)
class Option:
    label: str
    explanation: str
    right: bool

    def feedback(self) -> str:
        colour, verdict = (markup.RIGHT, "✓ Right.") if self.right else (markup.WRONG, "✗ No.")
        return markup.panel(colour, f"<b>{verdict}</b> {markup.text(self.explanation)}")


def deal(definition: Quiz) -> list[list[Option]]:
    """Each question's options, the same at every run. The right one never stays in its place."""
    rng = random.Random(definition.name)
    dealt, place = [], -1
    for question in definition.questions:
        options = list(question.wrong.items())
        place = rng.choice([index for index in range(len(options) + 1) if index != place])
        options.insert(place, question.right)
        dealt.append(
            [
                Option(f"{chr(ord('A') + index)}. {words}", explanation, index == place)
                for index, (words, explanation) in enumerate(options)
            ]
        )
    return dealt


def _heading(definition: Quiz, index: int) -> str:
    count = len(definition.questions)
    label = f"Question {index + 1} of {count}." if count > 1 else "Question."
    words = markup.text(definition.questions[index].text)
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="margin: 12px 0 4px 0; max-width: 830px">'
        f"<b>{label}</b> {words}</div>"
    )


def still_html(definition: Quiz) -> str:
    """The quiz for a reader with no kernel: each option unfolds to its explanation."""
    return "".join(
        _heading(definition, index)
        + markup.panel(
            markup.NEUTRAL,
            "".join(markup.fold(option.label, option.feedback()) for option in options),
        )
        for index, options in enumerate(deal(definition))
    )


def live_widget(definition: Quiz) -> Any:
    import ipywidgets

    children = [ipywidgets.HTML(_STYLE, layout={"display": "none"})]
    for index, options in enumerate(deal(definition)):
        children.append(ipywidgets.HTML(_heading(definition, index)))
        children += _answers(options, partial(scorecard.record_right_answer, definition, index))
    return ipywidgets.VBox(children).add_class("lecture-quiz")


def _answers(options: list[Option], on_right: Callable[[], None]) -> list[Any]:
    """A button for each option, and below them the explanation of the latest choice."""
    import ipywidgets

    feedback = ipywidgets.HTML()

    def choose(option: Option, button: Any) -> None:
        button.description = f"{'✓' if option.right else '✗'} {option.label.replace('`', '')}"
        button.add_class("right" if option.right else "wrong")
        feedback.value = f'<div role="alert">{option.feedback()}</div>'
        if option.right:
            on_right()

    buttons = [ipywidgets.Button(description=option.label.replace("`", "")) for option in options]
    for option, button in zip(options, buttons, strict=True):
        button.on_click(partial(choose, option))
    return [*buttons, feedback]


def quiz(name: str | Quiz) -> None:
    """Show a quiz: one of the course's by name, or your own."""
    from lecture_lib.live.output import show_live

    definition = find(Quiz, name)
    show_live(live_widget(definition), still_html(definition))
