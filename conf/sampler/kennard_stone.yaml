kennard_stone:
  name: Kennard-Stone
  about: The two most distant rows, then always the farthest from those chosen
  _target_: alr.samplers.kennard_stone.KennardStone
