"""The Gymnasium environments: one car, and many such cars at once."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ludion.base.arrays import Array
from ludion.base.errors import InputError
from ludion.base.words import _
from ludion.race.env.fleet import METADATA, Fleet, Frame, Options

DEFAULT_TRACKS = 16


class RaceEnv(gymnasium.Env[Array, Any]):
    """One car, by the contest's rules. It takes the keywords of `Options`.

    An action is an index into `ACTIONS`, and an observation is what `ludion.race.sense` gives.
    The reward is 0.01 for each square of road gained, with 1 more at the goal and 1 less for a
    crash: both are `terminated`. Each reset draws a new maze, or one of the given tracks.
    """

    metadata = METADATA

    def __init__(self, **options: Any) -> None:
        self._fleet = Fleet(1, Options(**options))
        self.render_mode = self._fleet.options.render_mode
        self.action_space = self._fleet.action_space()
        self.observation_space = self._fleet.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start an episode."""
        super().reset(seed=seed)
        return self._fleet.reset(self.np_random, tracks=1).senses[0], self._fleet.info(0)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Hold an action for a frame. The info has `outcome`, `steps` and `distance_left`."""
        senses, reward, terminated, truncated = self._fleet.step([action], restart=False)[:4]
        info = self._fleet.info(0)
        return senses[0], float(reward[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        """The whole track and the car, as an RGB array, if `render_mode` asks for it."""
        return self._fleet.picture([0]) if self.render_mode else None


class RaceVectorEnv(VectorEnv[Array, Array, Array]):
    """`num_envs` cars like `RaceEnv`'s, stepped by one compiled loop.

    Making a maze takes as long as thousands of steps, so `reset` draws `tracks` of them (or of the
    given tracks) once, and each car goes on to the next on the step after its episode ends.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, tracks: int = DEFAULT_TRACKS, **options: Any) -> None:
        if tracks < 1:
            raise InputError(_("'tracks' must be at least 1."))
        self._fleet, self._tracks = Fleet(num_envs, Options(**options)), tracks
        self.num_envs = num_envs
        self._everyone = np.ones(num_envs, bool)
        self.render_mode = self._fleet.options.render_mode
        self.single_action_space = self._fleet.action_space()
        self.single_observation_space = self._fleet.observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Draw the tracks, and start every car's episode."""
        super().reset(seed=seed)
        frame = self._fleet.reset(self.np_random, self._tracks)
        return frame.senses, self._infos(frame)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Step every car. The infos have `finished`, `steps` and `distance_left`."""
        frame = self._fleet.step(actions, restart=True)
        return frame.senses, frame.rewards, frame.terminated, frame.truncated, self._infos(frame)

    def render(self) -> Any:
        """A picture for each car, if `render_mode` asks for them."""
        if not self.render_mode:
            return None
        return tuple(self._fleet.picture([car]) for car in range(self.num_envs))

    def _infos(self, frame: Frame) -> dict[str, Any]:
        """Gymnasium wants a mask beside each key, to say which cars have it."""
        return {
            "finished": frame.finished,
            "steps": frame.steps,
            "distance_left": frame.distance_left,
            "_finished": self._everyone.copy(),
            "_steps": self._everyone.copy(),
            "_distance_left": self._everyone.copy(),
        }
