"""Three simulations: `ludion.life`, `ludion.billiards` and `ludion.race`."""

from ludion.base.errors import InputError, LudionError, LudionWarning

__all__ = ["InputError", "LudionError", "LudionWarning", "__version__"]
__version__ = "0.1.0"
