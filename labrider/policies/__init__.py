"""What LabRider decides for itself: how to drive, where to go next and when to charge."""
