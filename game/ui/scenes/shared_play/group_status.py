"""Turns the state of the group into the lines of the HUD's `GroupFeed`."""

from game.components.investigator import Alive
from game.engine.text import _
from game.engine.world import Entity, World
from game.net.group import Group, GroupStatus
from game.net.shared_session import SharedSession
from game.systems.coop.leaving import get_leave_votes
from game.ui.hud.player_labels import get_call_sign
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.scenes.shared_play.group_feed import GroupFeed
from game.ui.widgets.chat import ChatLogLine
from game.ui.window import Window

_MIN_WAITING_SECONDS = 0.4  # a shorter wait is not shown


class GroupStatusReporter:
    """Copies the chat, announcements, status and vote of `group` and `session` to `feed`."""

    def __init__(
        self, window: Window, group: Group, session: SharedSession, feed: GroupFeed
    ) -> None:
        self._window, self._group, self._session, self._feed = window, group, session, feed
        self._waiting_seconds, self._chat_count = 0.0, 0
        self._copy_chat(is_new=False)

    def _copy_chat(self, is_new: bool) -> bool:
        """Add the chat lines since the last call to the feed. Return whether another sent any."""
        group = self._group
        line_count, self._chat_count = group.chat_count - self._chat_count, group.chat_count
        lines = list(group.chat)[-line_count:] if line_count else []
        for line in lines:
            looks = (
                member.profile.look for member in group.state.members if member.name == line.name
            )
            color = theme.LOOK_COLORS.get(next(looks, 0), theme.MUTED)
            self._feed.add_message(ChatLogLine(line.name, line.text, color), is_new)
        return any(line.name != group.profile.name for line in lines)

    def move_messages(self, messages: list[str]) -> None:
        """Move the translated `messages` to the feed."""
        for message in messages:
            self._feed.add_message(ChatLogLine("", message, theme.COLD))
        messages.clear()

    def update(self, dt: float, investigator: Entity) -> None:
        """Advance by `dt` seconds, and describe the vote to the player of `investigator`."""
        session = self._session
        if self._copy_chat(is_new=True):
            self._window.audio.play_sound("chat")
        self.move_messages(self._group.announcements)
        self._waiting_seconds = self._waiting_seconds + dt if session.is_waiting else 0.0
        lines = _describe_vote(session.world, investigator, self._window.key_bindings)
        if self._group.status is GroupStatus.RECONNECTING:
            lines.insert(0, ChatLogLine("", _("Reconnecting..."), theme.MUTED))
        elif self._waiting_seconds > _MIN_WAITING_SECONDS:
            lines.insert(0, ChatLogLine("", _("Waiting for the others..."), theme.MUTED))
        self._feed.status_lines = lines


def _describe_vote(
    world: World, investigator: Entity, key_bindings: KeyBindings
) -> list[ChatLogLine]:
    """Return a line on who has voted, and one on how `investigator` votes or withdraws."""
    voted, voters = get_leave_votes(world)
    lines = []
    if voted:
        text = _(
            "Ready to leave, {count} of {total}: {names}",
            count=len(voted),
            total=len(voters),
            names=", ".join(get_call_sign(world, voter) for voter in voted),
        )
        lines.append(ChatLogLine("", text))
    key_label = key_bindings.get_label("interact")
    if investigator not in voters:
        return lines
    if not world.has(investigator, Alive):
        hint = (
            _("Press {key} to withdraw your vote.", key=key_label)
            if investigator in voted
            else _("No player is left alive. Press {key} to vote to leave.", key=key_label)
        )
    elif investigator in voted:
        hint = _("Leave the truck to withdraw your vote.")
    elif voted:
        hint = _("Vote at the far end of the truck.")
    else:
        return lines
    return [*lines, ChatLogLine("", hint, theme.MUTED)]
