"""What apgsearch finds in a million soups of B3/S23, for the census's benchmark and its tests.

It is not packaged, so its figures are quoted: apgluxe 5.2, on one core of an AVX-512 Xeon.
"""

import math

RATE = 8700  # soups a second
OBJECTS = 21.857  # in a soup
SHARES = {
    "xs4_33": 0.30906,
    "xp2_7": 0.28675,
    "xs6_696": 0.16357,
    "xq4_153": 0.08801,
    "xs7_2596": 0.04820,
    "xs5_253": 0.04457,
    "xs6_356": 0.03079,
    "xs4_252": 0.00974,
    "xs8_6996": 0.00942,
    "xs7_25ac": 0.00314,
}

_OBJECTS_SPREAD = 23  # the standard deviation of the number of objects in one soup
# Blinkers and beehives come in fours, which makes a count vary about twice as much as chance.
_CLUMPING = 2


def objects_sigmas(census):
    """How far a census's objects a soup are from apgsearch's, in standard deviations."""
    return (census.total / census.soups - OBJECTS) * math.sqrt(census.soups) / _OBJECTS_SPREAD


def share_sigmas(census, code):
    """How far an object's share is from apgsearch's, in standard deviations."""
    theirs = SHARES[code]
    spread = _CLUMPING * math.sqrt(theirs * (1 - theirs) / census.total)
    return (census.objects[code] / census.total - theirs) / spread
