about: The cores of this machine
_target_: alr.engine.runners.local.Local
jobs: ${jobs}
