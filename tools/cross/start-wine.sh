# shellcheck shell=bash
# To be sourced at the top of the checkout, before tests that run under wine.
export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export LC_ALL=C.UTF-8 # wine reads file names in the locale's encoding
[[ -d $WINEPREFIX ]] || { wineboot --init &>/dev/null && wineserver --wait; }
# Otherwise the first test to start it would be waited for until it ends.
wineserver --persistent=60 &>/dev/null || true # it is running already
wine cmd /c exit &>/dev/null
