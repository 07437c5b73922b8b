# The paper's ten sets. None is shipped: no source states a licence for the data.
# shape: rows, features, labels. In an ARFF file the labels are the last attributes.
# A url is downloaded and checked by its sha256. An address has no known hash, and is only shown.
corel5k:
  file: Corel5k-sparse.arff
  shape: [5000, 499, 374]
  credit: Duygulu et al. 2002, from Mulan
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/corel5k/Corel5k-sparse.arff
  sha256: 12c06161d2367f919f6da912089a6c9180c115cfcefa37afacfdeb903930eb7e
rcv1-s1:
  file: rcv1subset1-top944.arff
  shape: [6000, 944, 101]
  credit: Reuters RCV1, Lewis et al. 2004, from mldr.datasets
Corel16k-s1:
  file: Corel16k001.mat
  shape: [13766, 500, 153]
  credit: Barnard et al. 2003, a copy of Mulan's set
  url: https://raw.githubusercontent.com/ZesenChen/multi-label-dataset/5f20611a8d70aa0de7eb6edf6cf568d271ed0043/Corel16k001.mat
  sha256: 48e2d5f89bf0a558e1eb7b7eb07be138c287bd11eb6210933f4650ed86a3750f
delicious:
  file: delicious.arff
  shape: [16105, 500, 983]
  credit: Tsoumakas et al. 2008, from Mulan
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/delicious/delicious.arff
  sha256: b944de0bca910050c11d97eed57d17b073110ea3646a587f3d15d127cf581aab
iaprtc12:
  file: iaprtc12.arff
  shape: [19627, 1000, 291]
espgame:
  file: espgame.arff
  shape: [20770, 1000, 268]
mirflickr:
  file: mirflickr.arff
  shape: [25000, 1000, 38]
tmc2007:
  file: tmc2007-500.arff
  shape: [28596, 500, 22]
  credit: Srivastava et al. 2005, from Mulan; 500 features where the paper has 981
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/tmc2007/tmc2007-500.arff
  sha256: 3ea7e95dd80a78a3e7d521d77c3371bfef888da1d364b5a3bb71c7222ad7f013
mediamill:
  file: mediamill.arff
  shape: [43907, 120, 101]
bookmarks:
  file: bookmarks.arff
  shape: [87856, 2150, 208]
  address: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/bookmarks/bookmarks.arff
