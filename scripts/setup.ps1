# Dot-sourced by demo.ps1 and test.ps1: installs what a fresh Windows machine lacks, and nothing that it has.
$ErrorActionPreference = "Stop"
Set-Location -LiteralPath (Split-Path $PSScriptRoot)

function Assert-Success([string]$What) {
    if ($LASTEXITCODE -ne 0) { throw "$What failed with exit code $LASTEXITCODE." }
}

# A terminal keeps the PATH that it was opened with, so it lacks what an earlier run installed.
function Update-Path {
    $env:Path += ";" + [Environment]::GetEnvironmentVariable("Path", "User")
}

function Install-WingetPackage([string]$Id) {
    if (-not (Get-Command winget -ErrorAction SilentlyContinue)) {
        throw "winget is missing: install App Installer from the Microsoft Store, or install $Id yourself."
    }
    winget install --exact --id $Id --source winget --accept-package-agreements --accept-source-agreements
    Assert-Success "Installing $Id"
    Update-Path
}

# Makes .venv from a lock file. uv fetches a Python if there is none.
function Install-PythonPackages([string]$LockFile) {
    # onnxruntime, which runs the OCR, needs the Visual C++ runtime.
    if (-not (Test-Path "$env:SystemRoot\System32\msvcp140_1.dll")) { Install-WingetPackage "Microsoft.VCRedist.2015+.x64" }
    Update-Path
    if (-not (Get-Command uv -ErrorAction SilentlyContinue)) { Install-WingetPackage "astral-sh.uv" }
    if (-not (Test-Path .venv\Scripts\python.exe)) {
        uv venv --quiet --python 3.11 .venv
        Assert-Success "Making .venv"
    }
    uv pip install --quiet --python .venv --compile-bytecode --require-hashes --requirement $LockFile
    Assert-Success "Installing the dependencies"
    # Python 3.11 reads an editable install's path in the ANSI code page, and it is written as UTF-8.
    $project = if ("$PWD" -cmatch '[^\x00-\x7F]') { "." } else { "--editable=." }
    uv pip install --quiet --python .venv --no-deps $project
    Assert-Success "Installing gui-operator"
    $env:Path = "$PWD\.venv\Scripts;$env:Path"
}
