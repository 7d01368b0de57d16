@echo off
rem Starts the server on Windows, and makes .venv on first use. Takes the options of `kerflip serve`.
setlocal
set "venv=%~dp0..\.venv"
set "pins=%~dp0..\requirements.txt"
if not exist "%venv%\Scripts\python.exe" py -3 -m venv "%venv%"
if not exist "%venv%\Scripts\python.exe" python -m venv "%venv%"
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check -r "%pins%"
if not errorlevel 1 "%venv%\Scripts\python.exe" "%~dp0..\manage.py" serve %*
if errorlevel 1 pause
