"""Hit points, and where she dies."""

from sheetgen.formula import functions as f
from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.number_kinds import HitPoints
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import CONSTANTS, SWITCHES
from sheetgen.rules.topics.attributes import CON
from sheetgen.rules.topics.identity import IS_ANTHRO, IS_ROBOT, by_family

DYING = constants(
    "Dying",
    {"Anthro dies at": 0.5, "Robot restarts with": 0.9},
    "Parts of her HPM. An anthro dies that far below 0.",
)

_DICE = f.round_up(CON * CONSTANTS.constant("HPM dice per CON"))
HPM = Field(
    "HPM",
    HitPoints(Limits(0, 99_999), "HPS", "HPM"),
    "Hit points maximum. An anthro's blank is estimated from CON.",
    also=[
        "Hit Points Max",
        "Hit Points Maximum",
        "Max Hit Points",
        "Max HP",
        "HP Max",
        "HPS Max",
        "HP",
        "Hit Points",
    ],
    default=f.when(IS_ANTHRO, f.round_up(CON + CONSTANTS.constant("HPM average die") * _DICE)),
)
HPM_ESTIMATED = f.is_blank(HPM.typed) & f.is_filled(HPM.value)
HPS = Field(
    "HPS",
    HitPoints(Limits(-99_999, 99_999), "HPS", "HPM"),
    "Hit points now. Blank is HPM.",
    also=["Current HP", "HP Current", "Current Hit Points", "Current HPS"],
    default=HPM.value,
    width=8,
    nightly=True,
)
# Recording a kill must not shrink the reward, so a defeated persona is rated as she was when whole.
RATED_HPS = rule(
    "HPS as rated",
    f.first((HPS.value > 0, HPS.value), (HPM.mistyped, BLANK), otherwise=f.or_else(HPM.value, 0)),
)

DEAD_AT = rule("Dead at", by_family(-f.round_up(HPM.value * DYING.constant("Anthro dies at")), 0, BLANK))
RESTARTS_WITH = rule(
    "Restarts with", f.when(IS_ROBOT, f.round_down(HPM.value * DYING.constant("Robot restarts with")))
)
# A robot is destroyed when she has nothing to restart with.
DEAD = rule(
    "Dead",
    f.when(
        IS_ROBOT, f.when((HPS.value <= 0) & (RESTARTS_WITH <= 0), f.YES), f.when(HPS.value <= DEAD_AT, f.YES)
    ),
)

TOPIC = Topic(
    "Hit points",
    fields=[HPM, HPS],
    tables=[SWITCHES, CONSTANTS, DYING],
    results={
        "hpm": HPM.value,
        "hpm_estimated": HPM_ESTIMATED,
        "hps": HPS.value,
        "hps_estimated": f.is_blank(HPS.typed) & HPM_ESTIMATED,
        "rated_hps": RATED_HPS,
        "dead_at": DEAD_AT,
        "dead": f.is_filled(DEAD),
        "restarts_with": RESTARTS_WITH,
    },
)
