"""Quizzes, live and still, and the summary of progress."""

from dataclasses import replace
from itertools import pairwise

import ipywidgets
import pytest
from bs4 import BeautifulSoup

from lecture_lib.exercises import Exercise, Question, Quiz, catalogue, check, progress
from lecture_lib.exercises.quizzes import deal, live_widget, still_html

each_quiz = pytest.mark.parametrize("quiz", list(catalogue.every(Quiz)), ids=lambda q: q.name)


def buttons(widget):
    return [child for child in widget.children if isinstance(child, ipywidgets.Button)]


def words(html):
    return BeautifulSoup(html, "html.parser").text


@each_quiz
def test_every_option_explains_itself_live_and_still(quiz):
    quiz = replace(quiz)
    widget = live_widget(quiz)
    options = [option for question in deal(quiz) for option in question]
    folds = BeautifulSoup(still_html(quiz), "html.parser").select("details")
    for option, button, fold in zip(options, buttons(widget), folds, strict=True):
        explanation = option.explanation.replace("`", "")
        assert explanation and explanation in fold.text
        assert fold.summary.text == button.description
        button.click()
        shown = [child.value for child in widget.children if isinstance(child, ipywidgets.HTML)]
        assert explanation in words("".join(shown))
        assert button.description[0] == ("✓" if option.right else "✗")
    assert progress(quiz).passed == [quiz.name]


@each_quiz
def test_the_right_option_moves(quiz):
    places = [[option.right for option in options].index(True) for options in deal(quiz)]
    assert all(first != second for first, second in pairwise(places))
    assert deal(quiz) == deal(quiz)


def test_wrong_answers_do_not_count():
    quiz = replace(catalogue.find(Quiz, "cost"))
    options = [option for question in deal(quiz) for option in question]
    for option, button in zip(options, buttons(live_widget(quiz)), strict=True):
        if not option.right:
            button.click()
    assert "0 of 2 answered correctly" in repr(progress(quiz))


def test_progress_follows_the_latest_check():
    exercise = catalogue.find(Exercise, "cost")
    check("cost", exercise.solution)
    assert "✓ Exercise: The cost (passed)" in words(progress("02")._repr_html_())
    check("cost", lambda X, y, theta: 1)
    assert "○ Exercise: The cost (not right yet)" in repr(progress("02"))
    with pytest.raises(ValueError, match='one of "00"'):
        progress(2)


def test_authors_text_stays_text():
    question = Question("<img>", right=("<img>", "<img>"), wrong={"<img> 2": "<img>"})
    quiz = Quiz(name="tags", title="<img>", questions=[question])
    assert "<img" not in still_html(quiz) + progress(quiz)._repr_html_()


def test_a_question_needs_a_reason_and_a_wrong_option():
    with pytest.raises(ValueError, match="pair"):
        Question("?", right="no", wrong={"b": "c"})
    with pytest.raises(ValueError, match="at least one option"):
        Question("?", right=("a", "b"), wrong={})
