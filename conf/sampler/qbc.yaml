qbc:
  name: QBC
  about: The row on which a bootstrap committee disagrees most
  _target_: alr.samplers.committee.QBC
  committee_size: 4
