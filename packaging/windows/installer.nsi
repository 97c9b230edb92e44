# Installs for one user, so it needs no administrator. pack.cmake gives the definitions.
Target amd64-unicode
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\somelife.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\somelife"
!define TYPE "somelife.world"
!define ASSOCIATIONS_CHANGED 0x08000000

Name somelife
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\somelife"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "somelife ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName somelife
VIAddVersionKey FileDescription "somelife's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The somelife authors, MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\somelife.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# Recipes and pictures belong to other programs too, so somelife is only offered under "Open with".
!macro each_ending action
    !insertmacro ${action} .rec
    !insertmacro ${action} .png
    !insertmacro ${action} .txt
!macroend
!macro offer ending
    WriteRegStr HKCU "${CLASSES}\${ending}\OpenWithProgids" "${TYPE}" ""
!macroend
!macro withdraw ending
    DeleteRegValue HKCU "${CLASSES}\${ending}\OpenWithProgids" "${TYPE}"
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r /x somelife.conf "${FILES}/*"
    # Settings that a user changed outlive an upgrade.
    SetOverwrite off
    File /oname=res\somelife.conf "${FILES}/res/somelife.conf"
    SetOverwrite on
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\somelife.lnk" "$INSTDIR\somelife.exe"
    WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\somelife.exe"

    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "somelife world or recording"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\somelife.exe,0"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\somelife.exe" "%1"'
    !insertmacro each_ending offer
    ReadRegStr $0 HKCR .rec ""
    ${If} $0 == ""
        WriteRegStr HKCU "${CLASSES}\.rec" "" "${TYPE}"
    ${EndIf}
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

    WriteRegStr HKCU "${LISTING}" DisplayName somelife
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\somelife.exe"
    WriteRegStr HKCU "${LISTING}" Publisher "The somelife authors"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !include "${REMOVE}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\somelife.lnk"
    !insertmacro each_ending withdraw
    ReadRegStr $0 HKCU "${CLASSES}\.rec" ""
    ${If} $0 == "${TYPE}"
        DeleteRegValue HKCU "${CLASSES}\.rec" ""
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${TYPE}"
    DeleteRegKey HKCU "${APP_PATH}"
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
