#!/bin/bash
# Runs a command as `nobody`, beside a real `systemd --user`. Only ever start this as root through
#   unshare --pid --fork --kill-child --mount --mount-proc --net --cgroup
# because a manager rearranges the cgroup tree that it finds. REACH lists folders that the command
# needs, separated by colons.
set -euo pipefail
[ $$ = 1 ] || { echo "not in a PID namespace of its own" >&2; exit 1; }
ip link set lo up
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /sys/fs/cgroup
as_nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups)

# A checkout or a Python may lie under a folder that only root can enter. Cover that folder, in
# this namespace alone, and put back what is needed.
IFS=: read -ra needed <<<"$REACH"
for index in "${!needed[@]}"; do
    mkdir -p "/run/reach/$index"
    mount --rbind "${needed[index]}" "/run/reach/$index"
done
for index in "${!needed[@]}"; do
    folder=${needed[index]} closed=
    while folder=$(dirname "$folder") && [ "$folder" != / ]; do
        [ ! -e "$folder" ] || "${as_nobody[@]}" test -x "$folder" || closed=$folder
    done
    [ -z "$closed" ] || mount -t tmpfs -o mode=755 tmpfs "$closed"
done
umask 022
for index in "${!needed[@]}"; do
    mkdir -p "${needed[index]}"
    mount --rbind "/run/reach/$index" "${needed[index]}"
done

home=/run/test/home runtime=/run/test/runtime units=/run/test/home/.config/systemd/user
mkdir -p /run/systemd/system "$runtime" "$units/service.d"
chmod 700 "$runtime"
echo '[Unit]' >"$units/test.target"
printf '[Service]\nStandardOutput=append:/run/test/units.log\nStandardError=inherit\n' >"$units/service.d/log.conf"

# An account that sshd lets in, and ssh settings of root's, linked and nested as distributions do.
sed "s|^nobody:.*|tester:*:65534:65534::$home:/bin/sh|" /etc/passwd >/run/passwd
mount --bind /run/passwd /etc/passwd
mount -t tmpfs -o mode=755 tmpfs /etc/ssh
mkdir /etc/ssh/ssh_config.d
echo 'Include /etc/ssh/ssh_config.d/*.conf' >/etc/ssh/ssh_config
echo 'Include "forge settings"' >/run/linked.conf
ln -s /run/linked.conf /etc/ssh/ssh_config.d/
printf 'Host forge\nHostName 127.0.0.1\nPort 2222\n' >'/etc/ssh/forge settings'

# Stand-ins for cgroups, one for each unit that may start. They hold no process and limit nothing.
for group in . init.scope app.slice/beekeep-{watch,serve,relay}.service \
    'app.slice/app-beekeep\x2dagent.slice'/beekeep-agent@{scout,code-builder,newcomer}.service; do
    mkdir -p "/sys/fs/cgroup/systemd/$group"
    ln -s /dev/null "/sys/fs/cgroup/systemd/$group/cgroup.procs"
done
chown -hR 65534 /run/test /sys/fs/cgroup/systemd

as_nobody+=(env -i "HOME=$home" "XDG_RUNTIME_DIR=$runtime" LANG=C.UTF-8)
"${as_nobody[@]}" PATH=/usr/bin:/bin /lib/systemd/systemd --user --unit=test.target &
timeout 60 sh -c "until [ -S $runtime/systemd/private ]; do sleep 0.1; done"
status=0
"${as_nobody[@]}" "PATH=$PATH" "$@" || status=$?
[ $status = 0 ] || tail -n 60 /run/test/units.log
exit $status
