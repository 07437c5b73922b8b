lcmd:
  name: LCMD
  about: The farthest row of the group that is most spread out
  _target_: alr.samplers.lcmd.LCMD
