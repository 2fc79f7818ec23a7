"""The messages that peers exchange. Each is validated and bounded, as its sender is untrusted."""

import unicodedata
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, ConfigDict, Field

from game.components.investigator import LOOK_COUNT
from game.components.investigator import MAX_NAME_LENGTH as MAX_NAME_LENGTH
from game.components.settings import MAX_PLAYERS, Settings
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.rules import Data
from game.engine.text import _
from game.net.fingerprint import Fingerprint
from game.net.transport import PeerAddress
from game.session.script_lines import MAX_LINE_LENGTH
from game.site.site import Site
from game.systems.investigator.actions import Action

MAX_CHAT_LENGTH = 200
MAX_KICKED_NAMES = 50
MAX_PING_MS = 9999
_SITE_FIELDS = ("plan", "geometry")


def clean_text(text: str) -> str:
    """Return `text` in NFC form, with single spaces and without unprintable characters."""
    printable = (character for character in text if character.isprintable() or character.isspace())
    return " ".join(unicodedata.normalize("NFC", "".join(printable)).split())


def clean_name(text: str) -> str:
    """Return the player name that the typed `text` gives. Raises `BadInput` for a bad length."""
    name = clean_text(text)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise BadInput(_("A name has 1 to {limit} characters.", limit=MAX_NAME_LENGTH))
    return name


def _require_clean_text(text: str) -> str:
    """Return `text`, or raise `ValueError` if `clean_text` would change it."""
    if text != clean_text(text):
        raise ValueError("expected printable text")
    return text


_CleanText = Annotated[str, AfterValidator(_require_clean_text)]
PlayerName = Annotated[_CleanText, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
ChatText = Annotated[_CleanText, Field(min_length=1, max_length=MAX_CHAT_LENGTH)]
Look = Annotated[int, Field(ge=1, le=LOOK_COUNT)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
SeatNumber = Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
PingMilliseconds = Annotated[int, Field(ge=0, le=MAX_PING_MS)]
ContractId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Proof = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


# The group


class PlayerProfile(Data):
    """What a player tells the group. `loadout` is their gear, as `parse_loadout` reads it."""

    type: Literal["profile"] = "profile"
    name: PlayerName
    look: Look = 1
    is_ready: bool = False
    loadout: Annotated[str, Field(max_length=MAX_LINE_LENGTH - 200)] = ""


class Member(Data):
    """A player in the group. `is_connected` is false while they are silent or loading."""

    profile: PlayerProfile
    address: PeerAddress
    ping_ms: PingMilliseconds = 0
    is_connected: bool = True
    seat: SeatNumber | None = None

    @property
    def name(self) -> str:
        """The name that identifies the player in the group."""
        return self.profile.name


class ContractOffer(Data):
    """The next contract, as the lobby shows it. `settings.bots` is the requested bot count."""

    settings: Settings
    pays: bool
    is_resumed: bool = False


class GroupState(Data):
    """Everything that a peer needs to show the lobby, or to become the host."""

    type: Literal["state"] = "state"
    # The host, then the guests in order of arrival.
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    offer: ContractOffer | None = None
    is_locked: bool = False
    is_lab: bool = False
    contract_id: ContractId | None = None  # None in the lobby
    kicked_names: Annotated[tuple[PlayerName, ...], Field(max_length=MAX_KICKED_NAMES)] = ()
    port: Annotated[int, Field(ge=0, le=65_535)] = 0  # which the next host also tries to bind
    host_change_count: Count = 0


class Hello(Data):
    """A guest's first message. Unknown keys are ignored, so that a version mismatch is named."""

    model_config = ConfigDict(extra="ignore")

    type: Literal["hello"] = "hello"
    proof: Proof
    fingerprint: Fingerprint
    profile: PlayerProfile
    address: PeerAddress


class Welcome(Data):
    """The host admits a guest with `name` and `look`: the requested ones, unless they are taken."""

    type: Literal["welcome"] = "welcome"
    name: PlayerName
    look: Look
    state: GroupState


class RefusalReason(StrEnum):
    """Why a host turns a peer away."""

    WRONG_CODE = "wrong_code"
    MISMATCH = "mismatch"
    FULL = "full"
    NO_BOT_SEAT = "no_bot_seat"
    LOCKED = "locked"
    KICKED = "kicked"
    PROTOCOL_ERROR = "protocol_error"


class Refusal(Data):
    """The host's last message to a peer. A `MISMATCH` comes with the host's `fingerprint`."""

    type: Literal["refusal"] = "refusal"
    reason: RefusalReason
    fingerprint: Fingerprint | None = None


class Goodbye(Data):
    """The sender leaves. A host that yields to another gives that one's address as `redirect`."""

    type: Literal["goodbye"] = "goodbye"
    redirect: PeerAddress | None = None


class HostClaim(Data):
    """Exchanged by two hosts of one group after a network partition. The lower `rank` yields."""

    type: Literal["claim"] = "claim"
    proof: Proof
    address: PeerAddress
    member_count: SeatNumber
    host_change_count: Count

    @property
    def rank(self) -> tuple[int, int, str]:
        """The sort key: more members first, then the earlier host, then an arbitrary order."""
        return self.member_count, -self.host_change_count, self.address.endpoint_id


class ChatLine(Data):
    """A chat message. The host replaces `name` with the sender's before relaying it."""

    type: Literal["chat"] = "chat"
    name: PlayerName
    text: ChatText


class Ping(Data):
    """A guest's heartbeat, which the host echoes. `ping_ms` is the guest's last measurement."""

    type: Literal["ping"] = "ping"
    number: Count
    ping_ms: PingMilliseconds = 0


# A contract


class ActionRecord(NamedTuple):
    """An action that the host applied after `tick`.

    `seat` is None for the host's session or a script. `sequence` is its index among the guest's
    actions in the stream, and None if no guest sent it.
    """

    tick: Count
    action: Action
    seat: SeatNumber | None = None
    sequence: Count | None = None


class CommandRecord(NamedTuple):
    """A lab command that the host applied after `tick`. It is valid only in a lab contract."""

    tick: Count
    line: Annotated[str, Field(max_length=MAX_LINE_LENGTH)]


type InputRecord = ActionRecord | CommandRecord


class ActionRequest(NamedTuple):
    """An action that a guest wants applied after `tick`, or as soon as possible after that."""

    tick: Count
    action: Action


class Snapshot(Data):
    """The host's state. A `StreamStart` follows it."""

    type: Literal["snapshot"] = "snapshot"
    save: Save


class StreamStart(Data):
    """Tells a guest to load the preceding `Snapshot`, from which `stream` continues at `tick`.

    `received_count` is the number of the guest's actions that arrived in its previous stream.
    """

    type: Literal["start"] = "start"
    stream: Count
    tick: Count
    contract_id: ContractId
    pays: bool
    seat: SeatNumber
    received_count: Count


class History(Data):
    """The host's recording up to the latest snapshot, without the site, which that one has."""

    type: Literal["history"] = "history"
    fields: dict[str, Any]

    @classmethod
    def from_recording(cls, recording: Recording) -> Self:
        """Return the message for `recording`."""
        start = {name: value for name, value in recording.start if name not in _SITE_FIELDS}
        start["settings"] = recording.start.model_dump(include={"settings"})["settings"]
        return cls.model_construct(fields=dict(recording) | {"start": start})

    def build_recording(self, site: Site) -> Recording:
        """Return the recording on `site`. Raises `ValueError` or `TypeError` if it is invalid."""
        start = self.fields.get("start", {}) | {"plan": site.plan, "geometry": site.geometry}
        return Recording.model_validate(self.fields | {"start": start})


class Inputs(Data):
    """The host has reached `tick`, and `records` are its inputs from the index `first` on.

    `received_count` acknowledges the guest's actions. `checkpoint` is a tick and its state hash.
    """

    type: Literal["inputs"] = "inputs"
    stream: Count
    tick: Count
    received_count: Count
    first: Count
    records: tuple[InputRecord, ...]
    checkpoint: tuple[Count, Annotated[str, Field(max_length=64)]] | None = None


class Actions(Data):
    """A guest's `requests` from the index `first` on. It acknowledges `Inputs` up to `tick`."""

    type: Literal["actions"] = "actions"
    stream: Count
    tick: Count
    received_count: Count
    first: Count
    requests: tuple[ActionRequest, ...]


class RepairRequest(Data):
    """A guest's state hash differs from the host's in `stream`, so it needs a new snapshot."""

    type: Literal["repair"] = "repair"
    stream: Count


type GuestMessage = Annotated[
    Hello | HostClaim | PlayerProfile | ChatLine | Ping | Actions | RepairRequest | Goodbye,
    Field(discriminator="type"),
]
type HostMessage = Annotated[
    Welcome
    | Refusal
    | HostClaim
    | GroupState
    | ChatLine
    | Ping
    | Snapshot
    | StreamStart
    | History
    | Inputs
    | Goodbye,
    Field(discriminator="type"),
]
