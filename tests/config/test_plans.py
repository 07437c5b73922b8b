import pytest

from alr.cli.main import main
from alr.config.plans import load_request
from alr.config.sources import Sources
from tests import reference
from tests.runs import SMALL, run_here, table, user_sampler

pytestmark = pytest.mark.heavy


def cells(*overrides, conf=None):
    (plan,) = load_request(["dataset=yacht", *overrides], Sources.find(conf)).plans
    return [(cell.names["sampler"], cell.names["regressor"]) for cell in plan.cells]


def write(folder, name, text):
    path = folder / "conf é (1)" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return folder / "conf é (1)"


def test_the_default_grid_is_the_thesis_s_68_cells():
    assert sorted(cells()) == sorted((sampler, name) for sampler, name, _ in reference.grid())
    assert len(cells()) == 68


def test_a_named_sampler_runs_with_every_regressor_that_suits_it():
    assert len(cells("sampler=igs")) == 6
    assert {regressor[:3] for _, regressor in cells("sampler=emcm")} == {"rid"}
    assert "EMCM" not in dict(cells("regressor=svr"))


def test_a_changed_parameter_shows_in_the_name():
    changed = ["sampler.irdm.max_sweeps=2", "regressor.svr.C=5.0", "regressor.svr.gamma=0.1"]
    assert cells("sampler=irdm", "regressor=svr", *changed) == [
        ("iRDM(max_sweeps=2)", "svr(C=5, gamma=0.1)")
    ]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("sampler=irm", "Did you mean 'irdm'? Choose from: "),
        ("sampler=[rs,IRD]", "Did you mean 'ird'?"),
        ("sampler=[]", "name a sampler from"),
        ("dataset=yaht", "Did you mean 'yacht'?"),
        ("study=theses", "Did you mean 'thesis'?"),
        ("runner=ray", "Choose from: dask, local, slurm"),
        ("repeat=3", "Did you mean 'repeats'?"),
        ("regressor.ridge.alpha=1", "regressor.ridge.r"),
        ("repeats=0", "repeats must be a whole number from 1 up, not 0"),
        ("repeats=1e9", "repeats must be a whole number"),
        ("repeats=1000000000", "at most 100000"),
        ("seed=-1", "seed must be"),
        ("jobs=0", "jobs must be"),
        ("budgets=[5,200]", "Choose budgets from 1 to 154"),
        ("budgets=[0]", "budgets must be"),
        ("budgets=[]", "budgets must be"),
        ("pool_share=1", "below 1"),
        ("pool_share=0.999", "each side needs at least 2"),
        ("batch_size=0", "batch_size must be"),
        ("label_noise=-1", "label_noise must be"),
        ("metrics=[mse]", "Choose from: rmse, cc, mae, r2"),
        ("regressor.ridge.r=-1", "r must be a number above 0"),
        ("regressor.ridge.r=[]", "needs at least one value"),
        ("regressor=forest regressor.forest.n_estimators=0", "n_estimators"),
        ("sampler=emcm regressor=svr", "EMCM needs a linear regressor, such as regressor=ridge"),
        ("sampler=[rs,rsal] regressor=ridge", "RSAL needs a nonlinear regressor"),
        ("+sampler.rs.random_state=1", "remove random_state"),
        ("dataset=vam_arousal", "Save it as vam_arousal.csv"),
        ("seed=0,1", "Add -m"),
        ("-m time_limit=1,2", "cannot be swept"),
        ("repeats", "Write key=value"),
        ("group=a", "for your own tables"),
        ("hydra.run.dir=x", "--out and hydra.run.dir both name the folder"),
        ("hydra.verbose=true", "hydra.verbose has no effect"),
        ("hydra.searchpath=[a]", "Use --config-dir"),
        ("-m hydra/launcher=basic,joblib", "cannot be swept"),
        ("+auc_window=5", "Nothing reads the key 'auc_window'"),
        ("++auc_window=5", "Nothing reads the key 'auc_window'"),
        ("+regresor.x=1", "Did you mean 'regressor'?"),
        ("+method.a.x=1", "Nothing reads the key 'method'"),
        ("study=kernels dataset=iris protocol=rounds", "has a protocol of its own"),
        ("--resolve", "goes with --cfg"),
        ("--target y", "--data"),
    ],
)
def test_bad_input_is_refused_before_any_work(tmp_path, capsys, overrides, message):
    assert main(["run", "--out", str(tmp_path / "run"), "dataset=yacht", *overrides.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sampler/rs.yaml", "", "must start with 'rs:'"),
        ("sampler/mine.yml", "", "end in .yaml"),
        ("sampler/mine.yaml", "_target_: a.B", "indent"),
        ("sampler/mine.yaml", "mine: {_target_: absent.B}", "No module named 'absent'"),
        ("sampler/mine.yaml", "mine: {_target_: builtins.dict}", "is not a sampler"),
        ("sampler/mine.yaml", "mine: {name: RS, _target_: alr.samplers.RD}", "Two different"),
        ("sampler/mine.yaml", "rs: {_target_: alr.samplers.RD}", "must start with 'mine:'"),
        ("sampler/mine.yaml", "", "must start with 'mine:'"),
        ("sampler/mine.yaml", "mine: [", "mine.yaml"),
    ],
)
def test_a_fault_in_a_user_s_config_is_named(tmp_path, capsys, name, text, message):
    conf = write(tmp_path, name, text)
    run_here(tmp_path / "run", "-cd", conf, *SMALL, "sampler=[rs,mine]", status=2)
    assert message in capsys.readouterr().err


def test_a_pipeline_runs_with_every_sampler_not_tied_to_a_linear_model(tmp_path):
    conf = write(
        tmp_path,
        "regressor/tree.yaml",
        """
tree:
  _target_: sklearn.pipeline.make_pipeline
  _args_:
    - _target_: sklearn.preprocessing.StandardScaler
    - _target_: sklearn.tree.ExtraTreeRegressor
""",
    )
    grid = ["-cd", conf, "dataset=concrete_cs", "regressor=tree", "repeats=1", "budgets=[5,7]"]
    for name in "ab":
        run_here(tmp_path / name, *grid)
    assert table(tmp_path / "a").equals(table(tmp_path / "b"))
    expected = {"RS", "QBC", "iGS", "RSAL", "GSx", "RD", "iRDM", "IRD", "iDM", "ID"}
    assert set(table(tmp_path / "a")["sampler"]) == expected


def test_scikit_learn_s_linear_models_suit_emcm(tmp_path):
    conf = write(tmp_path, "regressor/lasso.yaml", "lasso: {_target_: sklearn.linear_model.Lasso}")
    assert cells("sampler=emcm", "regressor=lasso", conf=conf) == [("EMCM", "lasso")]


def test_a_sweep_over_a_glob():
    (plan,) = load_request(["dataset=glob(wine*)", "sampler=rs"], Sources(), multirun=True).plans
    assert [dataset.name for dataset in plan.by_dataset] == ["wine_red", "wine_white"]


def test_list_shows_built_in_and_own_parts(tmp_path, capsys):
    assert main(["list", "--config-dir", str(user_sampler(tmp_path, "mine", "pass"))]) == 0
    listing = capsys.readouterr().out
    for word in ("thesis", "wine_white", "rd_emcm", "svr", "slurm", "mine_sampler.Sampler"):
        assert word in listing


def test_a_sweep_says_once_what_it_leaves_out(caplog):
    with caplog.at_level("INFO", "alr"):
        load_request(["dataset=yacht", "regressor=ridge", "seed=0,1"], Sources(), multirun=True)
    assert caplog.text.count("Left out: RSAL") == 1
