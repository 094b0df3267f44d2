"""The live store on one Redis or on a Redis Cluster, shared by any number of workers."""
