"""Small patterns that take a long time to settle."""

from ludion.base.words import N_
from ludion.life.library.classic import Classic, Kind

METHUSELAHS = (
    Classic(
        Kind.METHUSELAH,
        N_("R-pentomino"),
        N_("Five cells that boil for 1103 generations and send out six gliders."),
        "b2o$2o$bo!",
        lifespan=1103,
        finder="John Conway",
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Acorn"),
        N_("Seven cells that take 5206 generations to grow into an oak of 633."),
        "bo$3bo$2o2b3o!",
        lifespan=5206,
        finder="Charles Corderman",
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Diehard"),
        N_("It struggles for 130 generations, and then vanishes without a trace."),
        "6bo$2o$bo3b3o!",
        lifespan=130,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("B-heptomino"),
        N_(
            "It surges forward before it breaks up, and settles after 148 generations. Many "
            "puffers are built on it."
        ),
        "ob2o$3o$bo!",
        lifespan=148,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Pi-heptomino"),
        N_("A symmetrical blaze that burns for 173 generations."),
        "3o$obo$obo!",
        lifespan=173,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Herschel"),
        N_(
            "The spark that carries signals in Life's circuits. Left alone, it lasts 128 "
            "generations."
        ),
        "o$3o$obo$2bo!",
        lifespan=128,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Century"),
        N_("Six cells that live a little over a hundred generations: 103."),
        "2b2o$3o$bo!",
        lifespan=103,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Thunderbird"),
        N_("Two lines of three that spread their wings for 243 generations."),
        "3o2$bo$bo$bo!",
        lifespan=243,
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Switch engine"),
        N_(
            "It copies itself along a diagonal until its own smoke catches it. All is calm after "
            "3911 generations."
        ),
        "bobo$o$bo2bo$3b3o!",
        lifespan=3911,
        finder="Charles Corderman",
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Rabbits"),
        N_("Nine cells that breed for 17,331 generations."),
        "o3b3o$3o2bo$bo!",
        lifespan=17331,
        finder="Andrew Trevorrow",
    ),
    Classic(
        Kind.METHUSELAH,
        N_("Lidka"),
        N_("Thirteen cells that need 29,055 generations to settle."),
        "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
        lifespan=29055,
    ),
)
