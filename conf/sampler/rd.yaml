rd:
  name: RD
  about: The row nearest each k-means centre
  _target_: alr.samplers.rd.RD
