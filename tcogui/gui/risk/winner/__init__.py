"""Who wins over two inputs."""
