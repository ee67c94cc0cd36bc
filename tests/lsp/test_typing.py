from lsprotocol import types


async def test_a_word_is_marked_only_when_it_is_finished(editor):
    document = editor.open("It was a ")
    assert not any(await document.type("beautiful mornign"))
    assert await document.type(" ") == [["mornign"]]


async def test_an_unfinished_word_is_marked_on_save_or_after_a_pause(editor):
    paused, saved = (editor.open("It was a beautiful mornig") for _ in range(2))
    assert await paused.type("n") == await saved.type("n") == [[]]
    saved.save()
    await paused.comes_to_mark("mornign")
    await saved.comes_to_mark("mornign")
    assert [push.uri for push in editor.published[-2:]] == [saved.uri, paused.uri]


async def test_a_half_typed_word_outlasts_a_pause_and_a_timed_save(editor):
    half, whole = editor.open("It depends on the enviro"), editor.open("It was a beautiful mornig")
    await half.type("n")
    await half.type("m")
    half.save(types.TextDocumentSaveReason.AfterDelay)
    await whole.type("n")
    await whole.comes_to_mark("mornign")
    await half.hover("depends")
    assert half.pushes() == [[]]
    half.save()
    await half.comes_to_mark("environm")


async def test_an_unfinished_sentence_is_not_blamed_until_it_ends(editor):
    document = editor.open("There are more ")
    assert not any(await document.type("then ten rooms in the house"))
    assert await document.type(".") == [["then"]]


async def test_other_marks_stay_still(editor):
    document = editor.open("We recieve guests, and there are more then ten rooms")
    assert await document.marked() == ["recieve", "then"]
    keys = " in the house"
    assert await document.type(keys) == [["recieve", "then"]] * len(keys)
    keys = "Now and again. "
    assert await document.type(keys, at=0) == [["recieve", "then"]] * len(keys)


async def test_a_fix_clears_its_mark_with_the_first_push(editor):
    document = editor.open("The roses in the gardn are red, and the hedeg is green.\n")
    assert await document.marked() == ["gardn", "hedeg"]
    assert await document.type("e", at=document.text.index("n are")) == [["hedeg"]]
    document.replace("hedeg", "hedge")
    await document.diagnostics()
    assert document.pushes() == [[]]


async def test_an_editor_that_sends_the_whole_text_for_each_key(editor):
    document = editor.open("It was a beautiful m\n\nThe end.")
    await document.diagnostics()
    for word, marked in [("morni", []), ("mornign", []), ("mornign ", ["mornign"])]:
        document.set_text(f"It was a beautiful {word}\n\nThe end.")
        assert await document.marked() == marked
