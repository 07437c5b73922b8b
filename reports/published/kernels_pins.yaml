# Written by "alr check DIR --pins FILE --repin". Edit only the tolerance, which is relative.
# For each column of a cell's results: [mean, standard deviation] over the repeats. Where the
# results are learning curves, these are the areas under the two curves.
alr_pins: 1
tolerance: 0.002
runs:
- seed: 0
  repeats: 5
  protocol: {folds: {B: 3, C: 1, D: 1, E: 3, F: 3}, tuning_rows: {B: 600, C: 600, D: 2000}, most_candidates: null, most_repeats: {}, task: null}
  datasets:
    airfoil:
      fingerprint: 57d075f48e03fdf9
      cells:
        CG: {rows: [105.0, 0.0], error: [4.461205065, 0.2704201178], constant_error: [6.858897986, 0.1503668069], iterations: [467.0, 299.2306802], converged: [0.8, 0.4472135955]}
        Exact LapRLS: {rows: [105.0, 0.0], error: [4.474355578, 0.2808277189], constant_error: [6.858897986, 0.1503668069], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        KRR: {rows: [350.3333333, 0.0], error: [3.774687257, 0.2210204627], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC: {rows: [350.3333333, 0.0], error: [4.12222947, 0.2628241212], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC (unlabelled): {rows: [350.3333333, 0.0], error: [4.545934458, 0.2468807724], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC-RF: {rows: [350.3333333, 0.0], error: [4.205212494, 0.2610233581], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC-RF (unlabelled): {rows: [350.3333333, 0.0], error: [4.652877045, 0.1816731292], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-Nyström: {rows: [350.3333333, 0.0], error: [4.011009561, 0.2593246391], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-RF: {rows: [350.3333333, 0.0], error: [4.037490571, 0.2590440424], constant_error: [6.94852369, 0.1633213707], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        No graph: {rows: [105.0, 0.0], error: [4.433115044, 0.2374966461], constant_error: [6.858897986, 0.1503668069], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        PCG (edges): {rows: [105.0, 0.0], error: [4.460997607, 0.2703087208], constant_error: [6.858897986, 0.1503668069], iterations: [3.6, 0.5477225575], converged: [1.0, 0.0]}
        PCG (labelled): {rows: [105.0, 0.0], error: [4.460997446, 0.2703090898], constant_error: [6.858897986, 0.1503668069], iterations: [4.0, 0.7071067812], converged: [1.0, 0.0]}
        PCG (paper): {rows: [105.0, 0.0], error: [4.460997033, 0.2703077593], constant_error: [6.858897986, 0.1503668069], iterations: [33.0, 14.03566885], converged: [1.0, 0.0]}
    australian:
      fingerprint: 45b8381b2f135a39
      cells:
        CKTA: {rows: [483.0, 0.0], error: [14.10628019, 1.974185192], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CV: {rows: [483.0, 0.0], error: [14.10628019, 2.449041904], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ELOO: {rows: [483.0, 0.0], error: [14.29951691, 2.122307501], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ER: {rows: [483.0, 0.0], error: [14.39613527, 1.852201885], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        FSM: {rows: [483.0, 0.0], error: [43.67149758, 2.681050614], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KTA: {rows: [483.0, 0.0], error: [14.39613527, 2.400922442], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SM: {rows: [483.0, 0.0], error: [14.10628019, 2.496233948], constant_error: [43.67149758, 2.681050614], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    concrete:
      fingerprint: 637a579ac2c33b67
      cells:
        ASKL: {rows: [824.0, 0.0], error: [8.263221507, 0.8296150892], constant_error: [20.99780969, 0.8245758127], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CG: {rows: [72.0, 0.0], error: [10.58079297, 1.745200429], constant_error: [16.84661519, 0.2859991879], iterations: [456.4, 63.26373369], converged: [1.0, 0.0]}
        Exact LapRLS: {rows: [72.0, 0.0], error: [10.10830062, 1.30110532], constant_error: [16.84661519, 0.2859991879], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        NSK: {rows: [824.0, 0.0], error: [10.06261096, 0.7751120289], constant_error: [20.99780969, 0.8245758127], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSKL: {rows: [824.0, 0.0], error: [8.264107455, 0.8321792003], constant_error: [20.99780969, 0.8245758127], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        No graph: {rows: [72.0, 0.0], error: [10.36850638, 1.215179665], constant_error: [16.84661519, 0.2859991879], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        PCG (edges): {rows: [72.0, 0.0], error: [10.58072824, 1.745073815], constant_error: [16.84661519, 0.2859991879], iterations: [3.8, 0.8366600265], converged: [1.0, 0.0]}
        PCG (labelled): {rows: [72.0, 0.0], error: [10.58071827, 1.745051541], constant_error: [16.84661519, 0.2859991879], iterations: [4.2, 1.095445115], converged: [1.0, 0.0]}
        PCG (paper): {rows: [72.0, 0.0], error: [10.58072176, 1.74505756], constant_error: [16.84661519, 0.2859991879], iterations: [44.6, 21.74396468], converged: [1.0, 0.0]}
        SK: {rows: [824.0, 0.0], error: [9.682839134, 0.7406809941], constant_error: [20.99780969, 0.8245758127], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SKL: {rows: [824.0, 0.0], error: [8.341300796, 0.6835476599], constant_error: [20.99780969, 0.8245758127], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    digit_halves:
      fingerprint: 2647af5a254ddb40
      cells:
        Graph only: {rows: [377.0, 0.0], error: [3.725927543, 0.04104838019], constant_error: [4.468825126, 0.0274909158], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Neither term: {rows: [377.0, 0.0], error: [3.726035759, 0.0410759003], constant_error: [4.468825126, 0.0274909158], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        PS3VT: {rows: [377.0, 0.0], error: [3.725937288, 0.04108294247], constant_error: [4.468825126, 0.0274909158], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Tail only: {rows: [377.0, 0.0], error: [3.726045278, 0.04111039449], constant_error: [4.468825126, 0.0274909158], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    digits:
      fingerprint: 69f4f01017208792
      cells:
        ASKL: {rows: [1438.0, 0.0], error: [1.281337047, 0.8024991806], constant_error: [92.1448468, 0.53580457], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Graph only: {rows: [377.0, 0.0], error: [4.972170686, 1.060926045], constant_error: [91.28014842, 0.6559432107], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSK: {rows: [1438.0, 0.0], error: [1.894150418, 0.6935877213], constant_error: [92.1448468, 0.53580457], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSKL: {rows: [1438.0, 0.0], error: [1.281337047, 0.8024991806], constant_error: [92.1448468, 0.53580457], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Neither term: {rows: [377.0, 0.0], error: [5.120593692, 1.248706395], constant_error: [91.28014842, 0.6559432107], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        PS3VT: {rows: [377.0, 0.0], error: [4.972170686, 1.060926045], constant_error: [91.28014842, 0.6559432107], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SK: {rows: [1438.0, 0.0], error: [1.671309192, 0.6823091206], constant_error: [92.1448468, 0.53580457], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SKL: {rows: [1438.0, 0.0], error: [1.169916435, 0.53580457], constant_error: [92.1448468, 0.53580457], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Tail only: {rows: [377.0, 0.0], error: [5.157699443, 1.267855255], constant_error: [91.28014842, 0.6559432107], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    friedman:
      fingerprint: 7c89ab89e124b54d
      cells:
        KRR: {rows: [1875.0, 0.0], error: [1.274834782, 0.0346521596], constant_error: [4.998603363, 0.05842564277], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC: {rows: [3100.0, 0.0], error: [1.422641715, 0.02904342568], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC (unlabelled): {rows: [3100.0, 0.0], error: [1.862131186, 0.05327789646], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC-RF: {rows: [3100.0, 0.0], error: [1.559716893, 0.05416455509], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-DC-RF (unlabelled): {rows: [3100.0, 0.0], error: [1.935642871, 0.06129603387], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-Nyström: {rows: [3100.0, 0.0], error: [1.560655592, 0.07855330574], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KRR-RF: {rows: [3100.0, 0.0], error: [1.421052142, 0.03366865545], constant_error: [4.998302127, 0.05851151288], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    glass:
      fingerprint: aafba5a9edc42718
      cells:
        Conv-MKL: {rows: [171.0, 0.0], error: [33.95348837, 7.988634436], constant_error: [65.58139535, 3.821320169], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        LMC: {rows: [171.0, 0.0], error: [42.79069767, 9.389129878], constant_error: [65.58139535, 3.821320169], iterations: [5332.8, 4012.33862], converged: [0.0, 0.0]}
        One-vs-One: {rows: [171.0, 0.0], error: [37.20930233, 9.72860496], constant_error: [65.58139535, 3.821320169], iterations: [341.4, 469.11651], converged: [1.0, 0.0]}
        One-vs-Rest: {rows: [171.0, 0.0], error: [35.34883721, 8.916413727], constant_error: [65.58139535, 3.821320169], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SMSD-MKL: {rows: [171.0, 0.0], error: [34.41860465, 7.607175458], constant_error: [65.58139535, 3.821320169], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        UFO-MKL: {rows: [171.0, 0.0], error: [34.41860465, 9.214703608], constant_error: [65.58139535, 3.821320169], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    heart:
      fingerprint: 2a3403ae2b593351
      cells:
        CKTA: {rows: [189.0, 0.0], error: [44.44444444, 4.364856674], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CV: {rows: [189.0, 0.0], error: [15.30864198, 7.590333901], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ELOO: {rows: [189.0, 0.0], error: [15.0617284, 7.219847663], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ER: {rows: [189.0, 0.0], error: [14.56790123, 6.379264535], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        FSM: {rows: [189.0, 0.0], error: [44.44444444, 4.364856674], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KTA: {rows: [189.0, 0.0], error: [17.03703704, 6.010203183], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SM: {rows: [189.0, 0.0], error: [16.54320988, 6.331299459], constant_error: [44.44444444, 4.364856674], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    iris:
      fingerprint: 444f10c1438af189
      cells:
        Conv-MKL: {rows: [120.0, 0.0], error: [3.333333333, 5.773502692], constant_error: [77.33333333, 1.490711985], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        LMC: {rows: [120.0, 0.0], error: [4.666666667, 5.57773351], constant_error: [77.33333333, 1.490711985], iterations: [454.2, 412.5375134], converged: [0.8, 0.4472135955]}
        One-vs-One: {rows: [120.0, 0.0], error: [4.666666667, 5.57773351], constant_error: [77.33333333, 1.490711985], iterations: [35.4, 14.38054241], converged: [1.0, 0.0]}
        One-vs-Rest: {rows: [120.0, 0.0], error: [4.666666667, 6.912147118], constant_error: [77.33333333, 1.490711985], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SMSD-MKL: {rows: [120.0, 0.0], error: [4.666666667, 5.055250296], constant_error: [77.33333333, 1.490711985], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        UFO-MKL: {rows: [120.0, 0.0], error: [4.666666667, 5.57773351], constant_error: [77.33333333, 1.490711985], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    segment:
      fingerprint: 348cf09aa3f1c272
      cells:
        ASKL: {rows: [1848.0, 0.0], error: [3.896103896, 1.205143801], constant_error: [87.57575758, 0.7743958364], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSK: {rows: [1848.0, 0.0], error: [5.454545455, 1.118442483], constant_error: [87.57575758, 0.7743958364], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSKL: {rows: [1848.0, 0.0], error: [4.025974026, 1.210961102], constant_error: [87.57575758, 0.7743958364], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SK: {rows: [1848.0, 0.0], error: [5.108225108, 0.9871648702], constant_error: [87.57575758, 0.7743958364], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SKL: {rows: [1848.0, 0.0], error: [4.545454545, 0.8098825512], constant_error: [87.57575758, 0.7743958364], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    sonar:
      fingerprint: d56c9d2b3fdfc8a3
      cells:
        CKTA: {rows: [146.0, 0.0], error: [17.74193548, 2.793630335], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CV: {rows: [146.0, 0.0], error: [18.06451613, 2.65027044], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ELOO: {rows: [146.0, 0.0], error: [18.38709677, 2.698903311], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ER: {rows: [146.0, 0.0], error: [24.51612903, 3.677985242], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        FSM: {rows: [146.0, 0.0], error: [48.38709677, 6.35000635], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KTA: {rows: [146.0, 0.0], error: [17.09677419, 3.713182075], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SM: {rows: [146.0, 0.0], error: [19.67741935, 4.475624815], constant_error: [48.38709677, 6.35000635], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    space_ga:
      fingerprint: d59d73fcb49dc1ad
      cells:
        ASKL: {rows: [2486.0, 0.0], error: [3.491428923, 0.2293459116], constant_error: [6.287575859, 0.3567736426], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CG: {rows: [218.0, 0.0], error: [0.1229905748, 0.00885388144], constant_error: [0.1975808568, 0.01085257082], iterations: [303.8, 389.3073336], converged: [0.8, 0.4472135955]}
        Exact LapRLS: {rows: [218.0, 0.0], error: [0.1219790517, 0.008289911304], constant_error: [0.1975808568, 0.01085257082], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        NSK: {rows: [2486.0, 0.0], error: [3.690635165, 0.3881064134], constant_error: [6.287575859, 0.3567736426], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        NSKL: {rows: [2486.0, 0.0], error: [3.492770145, 0.2298565473], constant_error: [6.287575859, 0.3567736426], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        No graph: {rows: [218.0, 0.0], error: [0.1201442448, 0.005707000154], constant_error: [0.1975808568, 0.01085257082], iterations: [1.0, 0.0], converged: [1.0, 0.0]}
        PCG (edges): {rows: [218.0, 0.0], error: [0.1230334761, 0.008961465985], constant_error: [0.1975808568, 0.01085257082], iterations: [5.2, 4.91934955], converged: [1.0, 0.0]}
        PCG (labelled): {rows: [218.0, 0.0], error: [0.1230335033, 0.008961488996], constant_error: [0.1975808568, 0.01085257082], iterations: [8.0, 9.513148795], converged: [1.0, 0.0]}
        PCG (paper): {rows: [218.0, 0.0], error: [0.1230334882, 0.008961459155], constant_error: [0.1975808568, 0.01085257082], iterations: [42.0, 42.56171989], converged: [1.0, 0.0]}
        SK: {rows: [2486.0, 0.0], error: [3.624852322, 0.3266321962], constant_error: [6.287575859, 0.3567736426], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SKL: {rows: [2486.0, 0.0], error: [3.406991237, 0.2151892422], constant_error: [6.287575859, 0.3567736426], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    vehicle:
      fingerprint: e529b70aa9545adf
      cells:
        Graph only: {rows: [178.0, 0.0], error: [33.07086614, 4.303781714], constant_error: [76.2992126, 1.702499867], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Neither term: {rows: [178.0, 0.0], error: [32.75590551, 4.500948846], constant_error: [76.2992126, 1.702499867], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        PS3VT: {rows: [178.0, 0.0], error: [32.83464567, 3.913314532], constant_error: [76.2992126, 1.702499867], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Tail only: {rows: [178.0, 0.0], error: [32.99212598, 4.951873286], constant_error: [76.2992126, 1.702499867], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    wdbc:
      fingerprint: 6df1dd6872ab82ce
      cells:
        CKTA: {rows: [398.0, 0.0], error: [3.391812865, 0.8673916359], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        CV: {rows: [398.0, 0.0], error: [2.923976608, 1.094051867], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ELOO: {rows: [398.0, 0.0], error: [2.807017544, 1.198473774], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        ER: {rows: [398.0, 0.0], error: [3.859649123, 0.9785497386], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        FSM: {rows: [398.0, 0.0], error: [36.95906433, 3.444836602], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        KTA: {rows: [398.0, 0.0], error: [2.807017544, 0.9609167676], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SM: {rows: [398.0, 0.0], error: [2.573099415, 0.9785497386], constant_error: [36.95906433, 3.444836602], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
    wine:
      fingerprint: cb1d94cab62332ec
      cells:
        Conv-MKL: {rows: [142.0, 0.0], error: [2.777777778, 1.964185503], constant_error: [60.0, 6.394924685], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Graph only: {rows: [38.0, 0.0], error: [5.660377358, 3.529865459], constant_error: [61.88679245, 4.883841172], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        LMC: {rows: [142.0, 0.0], error: [3.333333333, 4.564354646], constant_error: [60.0, 6.394924685], iterations: [111.4, 78.55125715], converged: [1.0, 0.0]}
        Neither term: {rows: [38.0, 0.0], error: [5.660377358, 3.529865459], constant_error: [61.88679245, 4.883841172], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        One-vs-One: {rows: [142.0, 0.0], error: [1.111111111, 1.521451549], constant_error: [60.0, 6.394924685], iterations: [75.8, 44.41508753], converged: [1.0, 0.0]}
        One-vs-Rest: {rows: [142.0, 0.0], error: [1.111111111, 1.521451549], constant_error: [60.0, 6.394924685], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        PS3VT: {rows: [38.0, 0.0], error: [5.660377358, 3.529865459], constant_error: [61.88679245, 4.883841172], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        SMSD-MKL: {rows: [142.0, 0.0], error: [2.777777778, 3.928371007], constant_error: [60.0, 6.394924685], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        Tail only: {rows: [38.0, 0.0], error: [5.660377358, 3.529865459], constant_error: [61.88679245, 4.883841172], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
        UFO-MKL: {rows: [142.0, 0.0], error: [0.5555555556, 1.242259987], constant_error: [60.0, 6.394924685], iterations: [0.0, 0.0], converged: [1.0, 0.0]}
