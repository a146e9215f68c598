"""Each game's secrets, for `test_secrecy.py`. A game that isn't here must have none.

A module has `CHANGES`, each of which alters a secret in a state and returns who may know it;
`is_out`, which says when the rules themselves have shown the difference; set-up `OPTIONS`; and
how many `POSITIONS` to try each change in.
"""

from tests.twins import atlantis, brotherhood, frozen_waste, horror, open_table, polaris, surges

SECRETS = {
    "frozen-waste": frozen_waste,
    "horror": horror,
    "open-table": open_table,
    "polaris": polaris,
    "surges": surges,
    "atlantis": atlantis,
    "brotherhood": brotherhood,
}
