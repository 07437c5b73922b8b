# @package _global_
defaults:
  - /protocol: active_learning
  - /dataset: [concrete_cs, yacht, auto_mpg, no2, housing, cps, ee_cooling, vam_arousal, concrete,
               airfoil, wine_red, wine_white]
  - /sampler: [rs, qbc, emcm, rd_emcm, igs, rsal, palice, gsx, rd, irdm, ird, idm, id,
               rs_rd_emcm, palice_rd_emcm, gsx_rd_emcm, irdm_rd_emcm, ird_rd_emcm]
  - /regressor: [ridge, svr]
  - _self_

study:
  name: thesis
  about: The grid of Ziang Liu's thesis
  report: thesis
  leave_out:  # pairs that the thesis does not run; naming the samplers yourself brings them in
    - [iGS, "svr(*"]
    - ["*+RD-EMCM", "ridge(r=0.01)"]
    - ["*+RD-EMCM", "ridge(r=1)"]
