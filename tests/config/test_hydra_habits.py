"""What a user of Hydra types: experiments, folders, --cfg, and keys of their own."""

import re
from pathlib import Path

import hydra
import pytest
import yaml

from alr import InputError
from alr.cli.main import main
from alr.config.compose import compose_points
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.config.unread import check_all_read
from alr.files import ROOT
from tests.runs import run_here, stored_parts

pytestmark = pytest.mark.heavy

GLOBAL = "# @package _global_\n"
TINY = ["dataset=yacht", "sampler=rs", "regressor=ridge"]


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def quick():
    page = (ROOT / "docs" / "running.md").read_text("utf-8")
    write("experiment/quick", re.search(r"(?s)quick.yaml`:\s+```yaml\n(.*?)```", page)[1])


def write(name, text):
    path = Path("conf", f"{name}.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def load(*overrides, multirun=False, **options):
    return load_request(overrides, Sources.find(None), multirun, **options)


def grid(*overrides):
    (plan,) = load(*overrides).plans
    return plan.study, plan.repeats, plan.keys, [cell.names for cell in plan.cells]


def printed(capsys, *arguments):
    assert main(["run", *arguments]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("more", [[], ["sampler=rd", "repeats=2"], ["+dataset=cps"]])
def test_an_experiment_equals_its_overrides_and_typed_ones_win(quick, more):
    typed = ["study=modern", "dataset=[yacht,airfoil]", "sampler=[rs,ivr]", "regressor=ridge"]
    typed += ["repeats=5", "regressor.ridge.r=1"]
    assert grid(*more, "+experiment=quick") == grid(*typed, *more)


def test_an_experiment_builds_on_another_and_has_entries_of_its_own(quick):
    body = "sampler: {irdm: {max_sweeps: 1}, mine: {_target_: alr.samplers.IRD}}"
    write("experiment/a/b", f"{GLOBAL}defaults: [/experiment/quick, /sampler: idm, _self_]\n{body}")

    def samplers(*more):
        return [cell["sampler"] for cell in grid("+experiment=a/b", "dataset=yacht", *more)[3]]

    assert samplers() == ["RS", "IVR", "mine", "iDM"]
    assert samplers("sampler=[mine,irdm]") == ["mine", "iRDM(max_sweeps=1)"]
    assert samplers("sampler=mine", "+sampler.mine.max_sweeps=2") == ["mine(max_sweeps=2)"]
    assert samplers("sampler=rs") == ["RS"]


def test_a_sweep_over_experiments_keeps_their_parameters_apart():
    for sweeps in (1, 2):
        write(f"experiment/e{sweeps}", f"{GLOBAL}sampler: {{irdm: {{max_sweeps: {sweeps}}}}}")
    (plan,) = load(*TINY, "sampler=irdm", "+experiment=glob(*)", multirun=True).plans
    names = {cell.names["sampler"] for cell in plan.cells}
    assert names == {"iRDM(max_sweeps=1)", "iRDM(max_sweeps=2)"}


def test_an_experiment_may_hold_a_sweep():
    write("experiment/e", GLOBAL + "hydra: {mode: MULTIRUN, sweeper: {params: {seed: '3,4'}}}")
    request = load(*TINY, "+experiment=e")
    assert ([plan.seed for plan in request.plans], request.folder.name) == ([3, 4], "sweep")
    assert [plan.seed for plan in load(*TINY, "+experiment=e", "seed=7").plans] == [7]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, r"no experiment 'quick'. Save it as conf.experiment.quick\.yaml"),
        ("repeats: 2", "must start with the line"),
        (GLOBAL + "repeets: 2", "Nothing reads the key 'repeets'. Did you mean 'repeats'"),
        (GLOBAL + "sampler: [rs]", "under 'defaults:'"),
        (GLOBAL + "defaults: [override /sampler: irm]", "Did you mean 'irdm'"),
        (GLOBAL + "hydra: {job: {chdir: true}}", "hydra.job.chdir has no effect"),
    ],
)
def test_a_fault_in_an_experiment_is_named(text, message):
    if text:
        write("experiment/quick", text)
    with pytest.raises(InputError, match=message):
        load("dataset=yacht", "+experiment=quick")


def test_a_misspelt_experiment_gets_a_hint(quick):
    with pytest.raises(InputError, match="Did you mean 'quick'"):
        load("+experiment=quik")


def test_another_program_s_experiments_are_left_alone(quick):
    write("config", "model: large")
    assert Sources.find(None) == Sources()


@pytest.mark.parametrize(
    ("overrides", "folder"),
    [
        ("", "reports/thesis"),
        ("-m", "reports/sweep"),
        ("hydra.run.dir=a/${study.name}-${seed}", "a/thesis-0"),
        ("-m hydra.sweep.dir='é(1)'", "é(1)"),
        ("-m hydra.run.dir=b", "b"),
        ("+experiment=e", "e/one"),
        ("-m +experiment=e", "many"),
        ("hydra.run.dir=${hydra:runtime.choices.dataset}", "yacht"),
        ("+sampler=rd hydra.run.dir=${hydra.runtime.choices.sampler}", "rs,rd"),
        ("+tag=x hydra.run.dir=${tag}", "x"),
        ("hydra.run.dir=${now:%%}", "%"),
        ("hydra.run.dir=${hydra.job.override_dirname}", "dataset=yacht,regressor=ridge,sampler=rs"),
    ],
)
def test_the_folder(overrides, folder):
    dirs = "hydra: {run: {dir: '${hydra:runtime.choices.experiment}/one'}, sweep: {dir: many}}"
    write("experiment/e", GLOBAL + dirs)
    words = overrides.removeprefix("-m").split()
    assert load(*TINY, *words, multirun=overrides.startswith("-m")).folder == Path(folder)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("${seed}", "gives both 0 and 1"),
        ("${hydra.job.override_dirname}", "A sweep has one folder"),
        ("o/${dataset}", "a whole section"),
        ("${hydra:runtime.choices.sets}", "There is no hydra.runtime.choices.sets"),
    ],
)
def test_a_folder_s_name_that_would_mislead_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        load(*TINY, "seed=0,1", f"hydra.sweep.dir={name}", multirun=True)


def test_a_sweep_s_points_share_one_moment():
    assert load(*TINY, "seed=0,1", "hydra.sweep.dir=${now:%f}", multirun=True).folder.name.isdigit()


def test_out_beats_a_file_s_folder_which_beats_the_command_s_usual_one():
    write("experiment/e", GLOBAL + "hydra: {run: {dir: one}}")
    assert load(*TINY, "+experiment=e", out=Path("out")).folder == Path("out")
    assert load(*TINY, "+experiment=e", usual_folder=Path("usual")).folder == Path("one")
    assert load(*TINY, usual_folder=Path("usual")).folder == Path("usual")


def test_cfg_prints_the_config_and_runs_nothing(capsys):
    written = yaml.safe_load(printed(capsys, *TINY, "jobs=3", "--cfg", "job"))
    assert (list(written["sampler"]), written["runner"]["jobs"]) == (["rs"], "${jobs}")
    resolved = printed(capsys, *TINY, "-m", "seed=4,5", "--cfg", "job", "--resolve")
    plans = load(*TINY, "seed=4,5", multirun=True).plans
    assert list(yaml.safe_load_all(resolved)) == [plan.config for plan in plans]
    settings = yaml.safe_load(printed(capsys, "hydra.run.dir=a", "-c", "hydra"))
    assert settings["hydra"]["run"] == {"dir": "a"}
    assert not list(Path().iterdir())


def test_a_dry_run_counts_and_writes_nothing(capsys):
    small = [*TINY, "repeats=3", "budgets=[5]"]  # ridge has three variants

    def counts(*more):
        text = printed(capsys, *small, "hydra.run.dir=run", "--dry-run", *more)
        return [int(number) for number in re.findall(r"\d+", text)]

    assert counts() == [3, 0, 3, 0]
    assert not list(Path().iterdir())
    run_here(Path("run"), *small)
    capsys.readouterr()
    assert counts("repeats=5") == [3, 0, 5, 3]
    assert counts("+sampler=rd") == [6, 3, 3, 0]
    for part in stored_parts(Path("run")):
        part.write_bytes(b"damaged")
    before = sorted(Path().rglob("*"))
    assert counts() == [3, 0, 3, 0]
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize("study", Sources().files("study"))
def test_every_key_of_a_built_in_study_is_read(study):
    (point,) = compose_points([f"study={study}"], Sources(), False)
    check_all_read(point, hydra.utils.instantiate(point.config["protocol"], _convert_="all").axes)


@pytest.mark.parametrize(
    "overrides",
    [
        "+n=2 repeats=${n}",
        "+n={a:2} repeats=${n.a}",
        "+n=2 repeats=${oc.select:n,3}",
        "+n=1 regressor.ridge.r=${...n}",
        "+_note=mine",
        "protocol.budgets=[5]",
    ],
)
def test_a_key_that_is_read_or_marked_is_accepted(overrides):
    assert load(*TINY, *overrides.split()).plans


def test_a_stray_key_in_a_study_is_refused():
    write("study/mine", f"{GLOBAL}defaults: [thesis, _self_]\nbudget: [5]")
    with pytest.raises(InputError, match=r"key 'budget'\. Did you mean 'budgets'"):
        load("study=mine", *TINY)


@pytest.mark.parametrize("study", ["thesis", "modern"])
def test_a_regression_study_takes_another_protocol(study):
    (plan,) = load(f"study={study}", *TINY, "protocol=rounds").plans
    assert plan.config["protocol"]["rounds"] is True


def test_the_single_quotes_that_cmd_exe_passes_on():
    assert grid("dataset=yacht", "'sampler=[rs,ird]'") == grid("dataset=yacht", "sampler=[rs,ird]")
    with pytest.raises(InputError, match="use double ones"):
        load("'sampler=[rs,", "ird]'")


def test_a_program_s_own_hydra_goes_on():
    write("app", "model: large")
    with hydra.initialize_config_dir(str(Path("conf").resolve()), version_base="1.3"):
        assert load(*TINY, "seed=11").plans[0].seed == 11
        assert hydra.compose("app") == {"model": "large"}
