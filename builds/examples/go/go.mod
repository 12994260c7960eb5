module heating

go 1.24

require (
	github.com/eclipse/paho.mqtt.golang v1.5.0
	gopkg.in/yaml.v3 v3.0.1
)
