gsx:
  name: GSx
  about: Always the row farthest from the chosen ones
  _target_: alr.samplers.gsx.GSx
