import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import BadInput
from game.net.join_code import (
    CODE_ALPHABET,
    compute_proof,
    derive_secret_key,
    format_code,
    generate_code,
    parse_invitation,
)

CODE = "7QX2MK01TD"
codes = st.text(CODE_ALPHABET, min_size=10, max_size=10)


def test_generated_codes_are_canonical_and_distinct():
    generated = {generate_code() for _ in range(200)}
    assert len(generated) == 200
    assert all(re.fullmatch("[0-9A-HJKMNP-TV-Z]{10}", code) for code in generated)


def test_code_is_displayed_in_two_groups():
    assert format_code(CODE) == "7QX2M-K01TD"


@given(codes)
def test_displayed_code_round_trips(code):
    assert parse_invitation(format_code(code).lower()) == (code, None)


@pytest.mark.parametrize(
    "text",
    [
        "7qx2m-koitd",
        "7QX2M-KOLTD",
        " 7QX2M K0l TD\r\n",
        "\ufeff7QX2M\u2013K01TD\u200b",
        "7QX2M\u00a0\u2212\u00a0K01TD",
        "7QX2M\u2011\u00adK01TD",
        "".join(chr(ord(character) + 0xFEE0) for character in "7qX2M-K01TD"),
    ],
)
def test_code_variants_are_normalized(text):
    assert parse_invitation(text) == (CODE, None)


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        ("@10.0.0.1:7777", "10.0.0.1:7777"),
        (" @ 10.0.0.1 : 65535\n", "10.0.0.1:65535"),
        ("\uff2010.0.0.1\uff1a1", "10.0.0.1:1"),
        ("@[FD00:0::2]:7777", "[fd00::2]:7777"),
        ("@[fe80::1%3]:7777", "[fe80::1%3]:7777"),
        ("@[::ffff:10.0.0.1]:7777", "10.0.0.1:7777"),
    ],
)
def test_socket_address_is_normalized(suffix, expected):
    assert parse_invitation(CODE + suffix) == (CODE, expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0"),
        (CODE[:-1], "has 9"),
        (CODE + "A", "has 11"),
        ("7QX2M-K01TU", '"U"'),
        ("7QX2M-K01Té", '"é"'),
        ("7QX2M-K01ß", '"ß"'),
        ("7QX2M-K01T\x1b", "U+001B"),
        ("7QX2M-K01T\ud800", "U+D800"),
        pytest.param("-" * 1_000_000 + CODE, "too long", id="long"),
        *(
            (f"{CODE}@{address}", "address and port")
            for address in (
                *("", "10.0.0.1", "10.0.0.1:0", "10.0.0.1:65536", "10.0.0.256:1", "host:1"),
                *("fd00::2:7777", "[10.0.0.1]:1", "0.0.0.0:1", "224.0.0.1:1", "10.0.0.1:1@"),
            )
        ),
    ],
    ids=ascii,
)
def test_error_names_the_cause(text, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        parse_invitation(text)


@given(st.text() | st.builds("{}@{}".format, codes, st.text("0123456789af.:[]%")))
def test_arbitrary_text_is_rejected_or_canonical(text):
    try:
        invitation = parse_invitation(text)
    except BadInput:
        return
    assert parse_invitation("@".join(filter(None, invitation))) == invitation


def test_proof_depends_on_the_code_and_the_endpoint():
    proofs = {
        compute_proof(code, digit * 64) for code in (CODE, CODE[::-1]) for digit in ("a", "b")
    }
    assert len(proofs) == 4
    assert all(re.fullmatch("[0-9a-f]{64}", proof) for proof in proofs)
    assert len(derive_secret_key(CODE)) == 32
