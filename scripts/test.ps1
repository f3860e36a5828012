# Sets up a Windows machine and runs the checks that apply to it. Arguments go to pytest.
# Tests that move the real mouse run only if CONTRACT_DESKTOP_IS_DISPOSABLE is 1.
. "$PSScriptRoot\setup.ps1"

Install-PythonPackages requirements-dev.lock
ruff check .
Assert-Success "ruff"
mypy --platform win32
Assert-Success "mypy"
lint-imports
Assert-Success "import-linter"
pytest --quiet @args
exit $LASTEXITCODE
