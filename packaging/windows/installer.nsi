# Installs for everyone if an administrator runs it, and otherwise for one user. pack.cmake gives the definitions.
Target amd64-unicode
SetCompressor /SOLID lzma
ManifestDPIAware true

!define CLASSES "Software\Classes"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\somelife.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\somelife"
!define TYPE "somelife.world"
!define ASSOCIATIONS_CHANGED 0x08000000

!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_USE_PROGRAMFILES64
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_INSTALLMODE_INSTDIR somelife
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_KEY "${LISTING}"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_VALUENAME InstallLocation
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_KEY "${LISTING}"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_VALUENAME InstallLocation
!include MultiUser.nsh
!include MUI2.nsh

Name somelife
OutFile "${INSTALLER}"
BrandingText "somelife ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName somelife
VIAddVersionKey FileDescription "somelife's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The somelife authors, MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!insertmacro MULTIUSER_PAGE_INSTALLMODE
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
    WriteRegStr SHCTX "${CLASSES}\${ending}\OpenWithProgids" "${TYPE}" ""
!macroend
!macro withdraw ending
    DeleteRegValue SHCTX "${CLASSES}\${ending}\OpenWithProgids" "${TYPE}"
!macroend

# MultiUser would replace a folder that was given by /D=, or that the uninstaller is in.
!macro choose_users init
    StrCpy $9 $INSTDIR
    !insertmacro ${init}
    ${If} $9 != ""
        StrCpy $INSTDIR $9
    ${EndIf}
!macroend
Function .onInit
    !insertmacro choose_users MULTIUSER_INIT
FunctionEnd
Function un.onInit
    !insertmacro choose_users MULTIUSER_UNINIT
FunctionEnd

Section
    SetOutPath "$INSTDIR"
    File /r /x somelife.conf "${FILES}/*"
    # Settings that a user changed outlive an upgrade.
    SetOverwrite off
    File /oname=res\somelife.conf "${FILES}/res/somelife.conf"
    SetOverwrite on
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\somelife.lnk" "$INSTDIR\somelife.exe"
    WriteRegStr SHCTX "${APP_PATH}" "" "$INSTDIR\somelife.exe"

    WriteRegStr SHCTX "${CLASSES}\${TYPE}" "" "somelife world or recording"
    WriteRegStr SHCTX "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\somelife.exe,0"
    WriteRegStr SHCTX "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\somelife.exe" "%1"'
    !insertmacro each_ending offer
    ReadRegStr $0 HKCR .rec ""
    ${If} $0 == ""
        WriteRegStr SHCTX "${CLASSES}\.rec" "" "${TYPE}"
    ${EndIf}
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

    WriteRegStr SHCTX "${LISTING}" DisplayName somelife
    WriteRegStr SHCTX "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr SHCTX "${LISTING}" DisplayIcon "$INSTDIR\somelife.exe"
    WriteRegStr SHCTX "${LISTING}" Publisher "The somelife authors"
    WriteRegStr SHCTX "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr SHCTX "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode'
    WriteRegStr SHCTX "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode /S'
    WriteRegDWORD SHCTX "${LISTING}" NoModify 1
    WriteRegDWORD SHCTX "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !include "${REMOVE}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\somelife.lnk"
    !insertmacro each_ending withdraw
    ReadRegStr $0 SHCTX "${CLASSES}\.rec" ""
    ${If} $0 == "${TYPE}"
        DeleteRegValue SHCTX "${CLASSES}\.rec" ""
    ${EndIf}
    DeleteRegKey SHCTX "${CLASSES}\${TYPE}"
    DeleteRegKey SHCTX "${APP_PATH}"
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
    DeleteRegKey SHCTX "${LISTING}"
SectionEnd
