@echo off
rem Starts Berth. BERTH_OPTS adds options for the JVM, such as -Xmx8g.
setlocal

for %%D in ("%~dp0..") do set "BERTH_HOME=%%~fD"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

"%JAVA%" -version 2>&1 | findstr /r /c:"version .2[5-9]" /c:"version .[3-9][0-9]" >nul
if errorlevel 1 (
  echo berth: no JDK 25 or later was found. Install one from https://adoptium.net, or set JAVA_HOME to it. 1>&2
  exit /b 2
)

rem The JVM's own warnings would go to standard output, which is for results.
"%JAVA%" -Xlog:disable -Xlog:all=warning:stderr ^
  --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow ^
  "-Dberth.home=%BERTH_HOME%" %BERTH_OPTS% -cp "%BERTH_HOME%\lib\*" dev.berth.launcher.Main %*
exit /b %ERRORLEVEL%
