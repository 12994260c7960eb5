// Command heating heats a house room by room, with Shelly relays over MQTT.
package main

import (
	"fmt"
	"os"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/daemon"
	"heating/internal/statedir"
)

var commands = map[string]func(configPath string) error{
	"start":    start,
	"validate": validate,
	"status":   status,
}

func main() {
	if len(os.Args) != 3 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: heating start|validate|status CONFIG")
		os.Exit(2)
	}
	if err := commands[os.Args[1]](os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func start(configPath string) error {
	cfg, err := config.Load(configPath)
	if err != nil {
		return err
	}
	clk, err := clock.New(os.Getenv(clock.EnvVar))
	if err != nil {
		return err
	}
	return daemon.Run(cfg, clk)
}

func validate(configPath string) error {
	if _, err := config.Load(configPath); err != nil {
		return err
	}
	fmt.Println("The config is valid.")
	return nil
}

// status needs only state_dir, so it still works while the config is being edited.
func status(configPath string) error {
	cfg, err := config.Load(configPath)
	if cfg == nil || cfg.StateDir == "" {
		return err
	}
	document, err := statedir.QueryStatus(cfg.StateDir)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(document)
	return err
}
