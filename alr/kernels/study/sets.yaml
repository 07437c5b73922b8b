# The published data sets, which the user supplies as NAME.libsvm or NAME.libsvm.gz. `rows` and
# `features` are checked. `numbers` marks a regression set, and `scaled` one that is used as it is.
a1a: {rows: 1605, features: 123, scaled: true, source: LIBSVM, credit: "UCI Adult; Platt"}
a2a: {rows: 2265, features: 123, scaled: true, source: LIBSVM, credit: "UCI Adult; Platt"}
abalone: {rows: 4177, features: 8, numbers: true, source: UCI 1, credit: "UCI"}
anneal: {rows: 898, features: 38, source: UCI 3, credit: "UCI"}
australian: {rows: 690, features: 14, source: LIBSVM, credit: "UCI (Statlog)"}
autos: {rows: 205, features: 25, source: UCI 10, credit: "UCI"}
breast-cancer: {rows: 683, features: 10, source: LIBSVM, credit: "UCI; Wolberg"}
breast-w: {rows: 699, features: 9, source: UCI 15, credit: "UCI; Wolberg"}
bupa: {rows: 345, features: 6, source: UCI 60, credit: "UCI"}
cadata: {rows: 20640, features: 8, numbers: true, source: LIBSVM, credit: "StatLib; Pace, Barry 1997"}
colic: {rows: 368, features: 22, source: UCI 47, credit: "UCI"}
cpusmall: {rows: 8192, features: 12, numbers: true, source: LIBSVM, credit: "Delve (comp-activ)"}
diabetes: {rows: 768, features: 8, source: OpenML 37, credit: "NIDDK (Pima)"}
dna: {rows: 2000, features: 180, scaled: true, source: LIBSVM, credit: "UCI (Statlog)"}
german.numer: {rows: 1000, features: 24, source: UCI 144, credit: "UCI (Statlog); Hofmann"}
glass: {rows: 214, features: 9, source: LIBSVM, credit: "UCI"}
heart: {rows: 270, features: 13, source: UCI 145, credit: "UCI (Statlog)"}
hepatitis: {rows: 155, features: 19, source: UCI 46, credit: "UCI"}
ionosphere: {rows: 351, features: 34, source: UCI 52, credit: "UCI"}
labor: {rows: 57, features: 16, source: UCI 56, credit: "UCI"}
letter: {rows: 15000, features: 16, source: LIBSVM, credit: "UCI (Statlog)"}
mnist: {rows: 70000, features: 784, source: LIBSVM, credit: "LeCun, Cortes, Burges"}
pendigits: {rows: 10992, features: 16, source: UCI 81, credit: "UCI; Alpaydin, Alimoglu"}
poker: {rows: 25010, features: 10, source: UCI 158, credit: "UCI; Cattral, Oppacher"}
satimage: {rows: 4435, features: 36, source: LIBSVM, credit: "UCI (Statlog)"}
segment: {rows: 2310, features: 19, source: LIBSVM, credit: "UCI (Statlog)"}
shuttle: {rows: 58000, features: 9, source: LIBSVM, credit: "UCI (Statlog)"}
sonar: {rows: 208, features: 60, source: UCI 151, credit: "UCI; Gorman, Sejnowski"}
space_ga: {rows: 3107, features: 6, numbers: true, source: LIBSVM, credit: "StatLib; Pace, Barry 1997"}
svmguide2: {rows: 391, features: 20, source: LIBSVM, credit: "LIBSVM; Hsu, Chang, Lin"}
tic-tac-toe: {rows: 958, features: 9, source: UCI 101, credit: "UCI"}
usps: {rows: 7291, features: 256, scaled: true, source: LIBSVM, credit: "Hull 1994; LeCun et al."}
vehicle: {rows: 846, features: 18, source: LIBSVM, credit: "UCI (Statlog); Turing Institute, Glasgow"}
vote: {rows: 435, features: 16, source: UCI 105, credit: "UCI"}
vowel: {rows: 528, features: 10, source: LIBSVM, credit: "UCI; Deterding"}
wpbc: {rows: 198, features: 33, source: UCI 16, credit: "UCI; Wolberg, Street, Mangasarian"}
