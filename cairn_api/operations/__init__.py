"""What running the service for many people takes: admission, metrics, logs and the doctor."""
