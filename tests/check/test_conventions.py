"""Each exact convention is kept, and what only looks like a breach is left alone."""

import pytest

BREACHES = {
    "wrong-word": [
        "This is [a>an] important change.",
        "It needs [an>a] unique name.",
        "Wait for [a>an] hour.",
        "[A>An] HTTP request follows.",
        "It returns [an>a] URL.",
        'Use [a>an] "empty" value.',
    ],
    "compound": [
        "This shows how to [backup>back up] your notes.",
        "You can [logout>log out] at any time.",
        "Please [opt-in>opt in] before the trial ends.",
        "[Cleanup>Clean up] the folder afterwards.",
    ],
    "capital": [
        "Nobody answered, so [i>I] called again.",
        "Perhaps [i>I]'m wrong about that.",
        "The guide is written in [spanish>Spanish].",
        "The shop opens on [monday>Monday] morning.",
        "The door was locked. [we>We] waited outside for an hour.",
    ],
    "punctuation": [
        "If the kettle [boils ,>boils,] switch it off.",
        "Is it [ready ?>ready?] Nobody knows.",
        "Close the [door.Then>door. Then] lock it with the key.",
        "That is the whole [story..>story.] Nothing else happened.",
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(k, t) for k, texts in BREACHES.items() for t in texts])
def test_breaches_are_mended(expect, kind, text):
    assert [found.kind for found in expect(text, language="markdown")] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "It's an hour since a user sent an HTTP request to a URL.",
        "Write a SQL query, or an SQL query, about a European union.",
        "Plan A is better, where a and b are equal.",
        "Vitamin A absorption was measured.",
        "We had no a priori reason to doubt it.",
        "Go to setup and wait for the backup.",
        "You can output the layout.",
        "For each index i the value is stored, and i is then increased.",
        "They may march in August.",
        "Bring pens, paper, etc. if you want to take notes.",
        "Call `open` , or use the menu.",
        "Look at errors.New and time.Now for examples.",
        "Wait for it... and then go.",
    ],
)
def test_look_alikes_are_left_alone(expect, text):
    assert expect(text, language="markdown") == []


def test_comments_need_no_capitals(expect):
    assert expect("# the door is locked. we wait until monday here\n", language="python") == []
