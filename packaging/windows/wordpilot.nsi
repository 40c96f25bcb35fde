; Installs for one user, with no administrator. installers/windows.py defines the ${NAMES}.
; WordPilot's folder, %LOCALAPPDATA%\wordpilot, holds the user's data and is never touched.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma
SetCompress ${COMPRESS}

!include LogicLib.nsh
!include MUI2.nsh
!include x64.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\WordPilot"
!define LOGIN "Software\Microsoft\Windows\CurrentVersion\Run"
!define WINDOW "$INSTDIR\wordpilotw.exe"
!define SHORTCUT "$SMPROGRAMS\WordPilot.lnk"

Name "WordPilot"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\WordPilot"
InstallDirRegKey HKCU "${KEY}" "InstallLocation"
BrandingText "WordPilot ${VERSION}"

VIProductVersion "${NUMBERS}"
VIAddVersionKey "ProductName" "WordPilot"
VIAddVersionKey "FileDescription" "WordPilot installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP \
  "WordPilot will be removed. Your drafts, settings and learned words will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var TrayStatus ; 0, if the tray was running

; The tray has nothing unsaved, and no window that the user could be asked to close.
!macro StopTray
  nsExec::Exec /TIMEOUT=60000 '"$INSTDIR\wordpilot.exe" tray --quit'
  Pop $TrayStatus
!macroend

!macro RestartTray
  ${If} $TrayStatus == "0"
    Exec '"${WINDOW}" tray'
  ${EndIf}
!macroend

; A running program cannot be written to, and replacing only some of its files would break it.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "WordPilot is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      !insertmacro RestartTray
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what the installer wrote goes, as /D= may have named a folder with other files in it.
!macro RemoveProgram
  !insertmacro StopTray
  !insertmacro WaitUntilClosed wordpilot.exe
  !insertmacro WaitUntilClosed wordpilotw.exe
  ${If} ${FileExists} "$INSTDIR\_internal\wordpilot\*.*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\wordpilot.exe"
  Delete "${WINDOW}"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "WordPilot needs a 64-bit Windows." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ; An older version's libraries must not mix with these.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut /NoWorkingDir "${SHORTCUT}" "${WINDOW}"

  WriteRegStr HKCU "${KEY}" "DisplayName" "WordPilot"
  WriteRegStr HKCU "${KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${KEY}" "DisplayIcon" "${WINDOW}"
  WriteRegStr HKCU "${KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${KEY}" "NoRepair" 1
  !insertmacro RestartTray
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${SHORTCUT}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegValue HKCU "${LOGIN}" "WordPilot"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
