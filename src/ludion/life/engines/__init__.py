"""The engines that advance a `Universe`."""
