"""What supplies chips for money: contracts and purchases."""
