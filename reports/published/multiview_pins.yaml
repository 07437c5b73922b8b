# Written by "alr check DIR --pins FILE --repin". Edit only the tolerance, which is relative.
# For each column of a cell's results: [mean, standard deviation] over the repeats. Where the
# results are learning curves, these are the areas under the two curves.
alr_pins: 1
tolerance: 0.001
runs:
- seed: 0
  repeats: 5
  protocol: {label_size: 50, batch_size: 50, label_sizes: [10, 20, 30, 40, 50], batch_sizes: [10, 20, 30, 40, 50], rounds: 8, top: 20, returned: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100], train_share: 0.7}
  datasets:
    noisy_digits:
      fingerprint: 874de8dd66ce9be6
      cells:
        A1: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.696691358, 0.08972935026], average_precision: [0.5469973059, 0.06074132025]}
        A2: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7691234568, 0.07767763031], average_precision: [0.6154539859, 0.05147983569]}
        A3: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7710740741, 0.07494174795], average_precision: [0.6167498602, 0.04952306161]}
        A4: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7421851852, 0.07583701219], average_precision: [0.5966047701, 0.05114979266]}
        A4-scaled: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7700617284, 0.07530298054], average_precision: [0.6151818511, 0.05079698127]}
        A5: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7587407407, 0.07325404526], average_precision: [0.6086080838, 0.05251940838]}
        A6: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.6846296296, 0.0900550113], average_precision: [0.5259359139, 0.05631494763]}
        A7: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7019259259, 0.08801125929], average_precision: [0.550674437, 0.05668157241]}
        A7-agreed: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7094074074, 0.08439391108], average_precision: [0.5533851021, 0.05503358203]}
        Default: {label_size: [38.88888889, 0.0], batch_size: [38.88888889, 0.0], round: [4.0, 0.0], labelled: [194.4444444, 0.0], precision: [0.7671358025, 0.0746585608], average_precision: [0.6113503156, 0.05121463426]}
