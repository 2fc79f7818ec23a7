"""The content and timing of autosaves, and their deletion when a contract ends."""

import json
from dataclasses import dataclass

import pytest

from game.api import FATES, ContractStarted
from game.base import load_rules
from game.career import autosave, suspended
from game.career.json_chunks import ITEMS_PER_CHUNK, encode_array, encode_object
from game.career.persistence import ContractPersistence
from game.contract.save import Save
from game.engine.text import Translator, get_language
from game.modding.loader import ModSource
from tests.career.helpers import (
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    open_persistence,
    posix_only,
    reopen_career,
    round_trip,
    simulate_full_disk,
    wait_until,
)


def wait_for_autosave(persistence, tick):
    """Update `persistence` until its suspended file holds the contract at `tick`."""

    def has_tick():
        contract = suspended.load_suspended(persistence.ticket.id, [], read_only=True)
        return contract and contract.recording.last_tick == tick

    wait_until(has_tick, step=lambda: [persistence.update() for _ in range(20)])


def test_autosave_holds_the_state_at_its_tick_while_play_continues(start):
    lab = start("door front open\ntp p1 Kitchen", bots=1, players=2)
    persistence = open_persistence(lab, create_career().issue_ticket())
    for tick in (600, 1200):
        lab.run_ticks(tick - lab.contract.tick)
        expected = round_trip(Save.from_contract(lab.contract)), round_trip(lab.build_recording())
        lab.run_ticks()
        persistence.update()
        lab.run("hold p1 up 1.5")
        wait_for_autosave(persistence, tick)
        contract = suspended.load_suspended(persistence.ticket.id, notices := [])
        assert (contract.save, contract.recording, notices) == (*expected, [])
    persistence.close()


@dataclass
class ModState:
    gear_id: str
    counts: dict[int | str, int]


def test_autosave_holds_a_mods_ids_and_a_valid_checksum(start):
    def setup(mod):
        mod.components(ModState)
        mod.hook(FATES, "net", lambda world, who: None)
        # The two keys are equal in JSON.
        state = ModState("bog:net", {1: 2, "1": 3})
        mod.on(ContractStarted, lambda world, _event: world.spawn(state))

    lab = start(rules=load_rules(ModSource("bog", "1", setup)))
    autosaver = autosave.Autosaver(
        ticket := create_career().issue_ticket(), lab.contract, lab.recorder, []
    )
    autosaver.start(None, dict)
    assert autosaver.flush()
    save = suspended.load_suspended(ticket.id, notices := []).save
    assert (save, notices) == (round_trip(Save.from_contract(lab.contract)), [])
    assert save.mod_ids == ("bog:net",)


def test_corrupt_digit_in_an_autosave_selects_the_backup(start):
    lab, ticket = start(sanity=77), create_career().issue_ticket()
    autosaver = autosave.Autosaver(ticket, lab.contract, lab.recorder, [])
    autosaver.start(None, dict)
    assert autosaver.flush()
    path = suspended.get_suspended_path(ticket.id)
    path.write_bytes(path.read_bytes().replace(b"77.0", b"97.0", 1))
    assert suspended.load_suspended(ticket.id, notices := []).save == round_trip(
        Save.from_contract(lab.contract)
    )
    assert "checksum" in notices[0]


@pytest.mark.parametrize("frame_count", [1, 3, 100])
@pytest.mark.parametrize("end_contract", [ContractPersistence.pay_out, ContractPersistence.abandon])
def test_autosave_is_not_written_after_the_contract_ends(start, home, end_contract, frame_count):
    lab = start()
    persistence = open_persistence(lab, create_career().issue_ticket())
    lab.run("wait 21")
    for _ in range(frame_count):
        persistence.update()
    lab.run(WINNING_SCRIPT if end_contract is ContractPersistence.pay_out else "wait 20")
    end_contract(persistence, lab.world)
    for _ in range(100):
        persistence.update()
    assert not persistence.suspend()
    persistence.close()
    assert list((home / "suspended").iterdir()) == []


def test_an_autosave_in_progress_does_not_overwrite_a_later_suspension(start):
    lab = start()
    persistence = open_persistence(lab, create_career().issue_ticket())
    lab.run("wait 21")
    persistence.update()
    assert persistence.suspend()
    for _ in range(100):
        persistence.update()
    persistence.close()
    assert suspended.load_suspended(persistence.ticket.id, []).recording.last_tick == 630


def test_the_writer_thread_uses_the_callers_translator(start):
    def encode_photos():
        thread_languages.append(get_language())
        return {}

    lab, thread_languages = start(), []
    autosaver = autosave.Autosaver(create_career().issue_ticket(), lab.contract, lab.recorder, [])
    with Translator("fr").activate():
        autosaver.start(None, encode_photos)
        assert autosaver.flush()
    assert thread_languages == ["fr"]


@posix_only
def test_a_full_disk_is_reported_once_and_autosaving_recovers(start):
    lab = start()
    autosaver = autosave.Autosaver(
        create_career().issue_ticket(), lab.contract, lab.recorder, notices := []
    )
    with simulate_full_disk():
        for _ in range(2):
            autosaver.start(None, dict)
            assert not autosaver.flush()
    assert (len(notices), suspended.list_suspended_ids()) == (1, [])
    autosaver.start(None, dict)
    assert autosaver.flush()


@posix_only
def test_the_suspended_copy_is_discarded_when_delayed_pay_is_written(start):
    lab, career = start(), create_career()
    persistence = ContractPersistence(career, career.issue_ticket(), [])
    persistence.enable_suspension(lab.contract, lab.recorder)
    assert persistence.suspend()
    lab.run(WINNING_SCRIPT)
    with simulate_full_disk():
        persistence.close()
    assert suspended.list_suspended_ids() == [persistence.ticket.id]
    career.store.refresh()
    assert (reopen_career()[0].profile.money, suspended.list_suspended_ids()) == (WINNING_PAY, [])


@pytest.mark.parametrize("length", [0, 1, ITEMS_PER_CHUNK, 3 * ITEMS_PER_CHUNK + 1])
def test_chunks_join_to_the_same_json(length):
    items = [(index, 'é"') for index in range(length)]
    members = {'a"': encode_array(items), "b": encode_object({})}
    decoded = json.loads(b"".join(encode_object(members, b'{"c":1}')))
    assert decoded == {'a"': [list(item) for item in items], "b": {}, "c": 1}
