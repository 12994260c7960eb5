package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const asProgram = "HEATING_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func program(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = []string{asProgram + "=1"}
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func background(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	return cmd
}

func TestEndToEnd(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	for _, tool := range []string{"mosquitto", "mosquitto_pub"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	must(t, listener.Close())

	config := filepath.Join(t.TempDir(), "house.yaml")
	must(t, os.WriteFile(config, fmt.Appendf(nil, `
broker: {url: "mqtt://127.0.0.1:%s"}
state_dir: %s
zones: [{name: a, target: 20, sensors: [{topic: t}], relay: {shelly: r, channel: 0}}]
`, port, strings.Repeat("long", 40)), 0o644))
	awaitStatus := func(part string) {
		t.Helper()
		for range 100 {
			if out, _ := program("status", config).Output(); strings.Contains(string(out), part) {
				return
			}
			time.Sleep(50 * time.Millisecond)
		}
		t.Fatalf("the status never showed %s", part)
	}

	first := background(t, program("start", config))
	awaitStatus("broker_disconnected")
	if program("start", config).Run() == nil {
		t.Error("a second controller started")
	}
	background(t, exec.Command("mosquitto", "-p", port))
	awaitStatus("relay_unresponsive")
	must(t, exec.Command("mosquitto_pub", "-h", "127.0.0.1", "-p", port, "-t", "t", "-m", "18").Run())
	awaitStatus(`"heating":true`)

	time.Sleep(time.Second)
	must(t, first.Process.Kill())
	_ = first.Wait()
	if program("status", config).Run() == nil {
		t.Error("status answered after a kill")
	}
	second := background(t, program("start", config))
	awaitStatus(`"temperature":18`)
	must(t, second.Process.Signal(syscall.SIGTERM))
	must(t, second.Wait())
}
