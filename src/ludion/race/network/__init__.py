"""Racing over the network: a `Host`, and a `Client` for each car.

A race is a pure function of its inputs, so only inputs travel. Each client sends its own, ahead
of time; the host alone decides which input each car had at each tick, and sends those rows to
everyone, with a checksum of its state.
"""

from ludion.race.network.client import Client
from ludion.race.network.host import Host

__all__ = ["Client", "Host"]
