"""A group of peers on one simulated network, driven frame by frame."""

from functools import cache

from game.base import load_rules
from game.contract.settings import parse_settings
from game.lab.replication import execute_replicated_command
from game.net.fingerprint import compute_fingerprint
from game.net.group import Group, GroupStatus
from game.net.join_code import Invitation
from game.net.memory_transport import MemoryNetwork
from game.net.messages import PlayerProfile
from game.systems.investigator.actions import Action
from game.systems.investigator.team import get_investigators_by_name
from tests.support import TEST_MAP_PATH

CODE = "7QX2MK94TD"
NAMES = ("Ann", "Bo", "Cy", "Di")
FRAME_SECONDS = 1 / 60

get_fingerprint = cache(compute_fingerprint)
get_default_rules = cache(load_rules)


class Party:
    """A host and `size - 1` guests in the lobby. `network_options` go to `MemoryNetwork`.

    `groups` are in order of arrival. Those in `external_groups` are updated by the test.
    """

    def __init__(self, size=2, rules=None, is_lab=False, **network_options):
        self.rules = rules or get_default_rules()
        self.network = MemoryNetwork(**network_options)
        self.frame_seconds = FRAME_SECONDS
        self.external_groups = []
        self.host = Group.host(
            *self._get_peer_arguments(NAMES[0]), CODE, is_lab=is_lab, get_time=self.network.get_time
        )
        self.groups = [self.host]
        for name in NAMES[1:size]:
            self.join(name)

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        for group in self.groups:
            if group.latest_session:
                group.latest_session.close()

    def join(self, name, code=CODE, address=None, rules=None, **profile_fields):
        """Return a new guest, once it is admitted or refused."""
        group = Group.join(
            *self._get_peer_arguments(name, rules, **profile_fields),
            Invitation(code, address),
            get_time=self.network.get_time,
        )
        group.execute_command = execute_replicated_command
        self.groups.append(group)
        self.run_until(lambda: group.status is not GroupStatus.CONNECTING, timeout=15)
        return group

    def start(self, *tokens, pays=False):
        """Start a contract on the test map with the setting `tokens`, and wait for every guest."""
        tokens = [f"map={TEST_MAP_PATH}", "ghost=spirit", *tokens]
        self.host.start_contract(parse_settings(self.rules, tokens), pays)
        self.run_until(lambda: self.host.session.contract.tick > 0)

    def run_frame(self):
        """Advance the network and every live peer by one frame."""
        self.network.advance_time(self.frame_seconds)
        for group in self.list_live_groups():
            if group not in self.external_groups:
                group.update()
                if group.session:
                    group.session.advance_frame(self.frame_seconds)

    def run(self, seconds):
        """Run frames for `seconds`."""
        for _frame in range(round(seconds / self.frame_seconds)):
            self.run_frame()

    def run_until(self, condition, timeout=10):
        """Run frames until `condition()` is true, and return the elapsed seconds."""
        start_time = self.network.get_time()
        while not condition():
            assert self.network.get_time() - start_time < timeout, f"no result in {timeout} s"
            self.run_frame()
        return self.network.get_time() - start_time

    def kill(self, group):
        """Stop `group` without a goodbye."""
        group.transport.kill()
        group.status = GroupStatus.CLOSED

    def list_live_groups(self):
        """Return the groups that are not closed."""
        return [group for group in self.groups if group.status is not GroupStatus.CLOSED]

    def assert_synchronized(self):
        """Assert that the live peers have one host, and reach one state with no repair."""
        self.run(2.5)
        groups = self.list_live_groups()
        assert sum(group.is_host for group in groups) == 1
        hashes = [dict(group.session.recorder.hashes) for group in groups]
        tick = min(map(max, hashes))
        assert len({hash_by_tick[tick] for hash_by_tick in hashes}) == 1
        assert max(map(max, hashes)) - tick <= 30
        assert [group.desync_count for group in groups] == [0] * len(groups)

    def _get_peer_arguments(self, name, rules=None, **profile_fields):
        rules = rules or self.rules
        profile = PlayerProfile(name=name, **profile_fields)
        return rules, get_fingerprint(rules), self.network.create_transport(), profile


def submit_action(group, action_name, mode="press", *arguments):
    """Submit an action for the local seat of `group`."""
    session = group.session
    action = Action(session.local_seat.investigator_name, action_name, mode, arguments)
    session.submit_action(action, session.local_seat)


def get_component(group, investigator_name, component_type):
    """Return the `component_type` of an investigator in the world of `group`, or None."""
    world = group.session.world
    return world.find(get_investigators_by_name(world)[investigator_name], component_type)
