#!/usr/bin/env bash
# Sets up a Debian or Ubuntu machine and runs the demo. Arguments go to `gui-operator demo`.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages "${SANDBOX_PACKAGES[@]}"
install_browser
install_python_packages requirements.lock
exec gui-operator demo "$@"
