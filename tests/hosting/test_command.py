import pytest


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_help_lists_our_commands_alone_and_writes_nothing(host, arguments):
    done = host.run(*arguments)
    assert done.returncode == 0
    assert "  serve " in done.stdout
    assert "migrate" not in done.stdout
    assert not host.data.exists()


def test_a_commands_help_leaves_out_djangos_options(host):
    done = host.run("serve", "--help")
    assert "--lan" in done.stdout
    assert "--pythonpath" not in done.stdout


@pytest.mark.parametrize(
    ("name", "hint"), [("sevre", "Did you mean `eda serve`?"), ("flush", "`eda --help`")]
)
def test_an_unknown_command_gets_a_hint(host, name, hint):
    done = host.run(name)
    assert done.returncode == 2
    assert hint in done.stderr


def test_another_projects_settings_are_ignored(host):
    host.settings["DJANGO_SETTINGS_MODULE"] = "elsewhere.settings"
    assert host.run("--help").returncode == 0


def test_manage_py_offers_the_same_commands(host):
    assert "--lan" in host.manage("serve", "--help").stdout


def test_manage_py_can_migrate_before_anything_else_has_run(host):
    done = host.manage("migrate")
    assert done.returncode == 0, done.stderr
